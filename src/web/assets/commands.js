// Playing commands from buttons and forms, one at a time and never twice by accident.

import { all, focusFirst, make, on, the } from "./dom.js";
import { lineOf } from "./forms.js";
import { attempt, clearNotices } from "./notices.js";
import { pickedNames, showTab } from "./picking.js";
import { Refusal, post } from "./server.js";

/** @typedef {{events: unknown[], text: string[], state: {revision: number}}} Outcome */

const TOLD_LINES = 3;
const DOUBLE_TAP_MS = 400;

/** @type {number | undefined} */
let revision;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Map<string, Promise<Outcome>>} */
const underWay = new Map();

/** @param {number} [shown] The revision that the page now shows. */
export function saw(shown) {
  revision = shown;
}

/**
 * @param {string} line
 * @returns {Promise<Outcome>}
 */
export function send(line) {
  const sent = underWay.get(line) ?? queue.then(() => deliver(line)).finally(() => underWay.delete(line));
  underWay.set(line, sent);
  queue = sent.catch(() => undefined);
  return sent;
}

/**
 * @param {string} line
 * @returns {Promise<Outcome>}
 */
async function deliver(line) {
  const seen = revision;
  /** @type {Outcome} */
  const outcome = await (await post("/api/command", { line, revision: seen })).json();
  if (outcome.events.length > 0) {
    if (revision === seen) revision = outcome.state.revision;
    clearNotices();
    the("#told").replaceChildren(make("span", gist(outcome.text)));
  }
  return outcome;
}

/**
 * @param {string[]} lines
 * @returns {string}
 */
function gist(lines) {
  const more = lines.length - TOLD_LINES;
  return (more > 1 ? [...lines.slice(0, TOLD_LINES), `(${more} more lines in the log)`] : lines).join(" ");
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function submit(form, submitter) {
  const picked = "picked" in form.dataset ? pickedNames() : undefined;
  const line = lineOf(form, picked);
  const done = await attempt(form, async () => {
    if (picked?.length === 0) throw new Refusal({ kind: "usage", message: "Pick a row first.", hints: [] });
    await send(line);
  });
  if ("onChange" in form.dataset) return void form.toggleAttribute("data-saved", done);
  if (!done) return;

  const dialog = form.closest("dialog");
  if (dialog && submitter && "stay" in submitter.dataset) {
    // The next to be added is likely on the same side.
    for (const radio of form.querySelectorAll("input"))
      if (radio.type === "radio") radio.defaultChecked = radio.checked;
    form.reset();
    focusFirst(form);
    return;
  }
  dialog?.close();
  // Unless the next entry has been begun already.
  if (lineOf(form, picked) !== line) return;
  form.reset();
  // Back to Hit, which the next number most likely is.
  if (picked) showTab("hit", form.contains(document.activeElement));
}

on("submit", "form[data-command]", (form, event) => {
  event.preventDefault();
  if (form instanceof HTMLFormElement) submit(form, event.submitter);
});

// Not once the dialog has closed, which is how Esc abandons a value.
on(
  "change",
  "dialog[open] form[data-on-change]",
  (form) => form instanceof HTMLFormElement && form.requestSubmit(),
);

on("click", "[data-line]", async (button) => {
  const dialog = button.closest("dialog");
  const done = await attempt(button, async () => {
    for (const line of button.dataset.line?.split("\n") ?? []) await send(line);
  });
  if (done) dialog?.close();
});

on("click", "[data-settle-all]", (button) => {
  const prompts = [...document.forms].filter((form) => form.matches(".prompt"));
  const typed = prompts
    .filter((form) => [...new FormData(form).values()].some(Boolean))
    .map((form) => lineOf(form));
  attempt(button, async () => {
    for (const line of typed) await send(line);
    if (typed.length < prompts.length) await send("save");
  });
});

on("click", "[data-hint]", async (button) => {
  const notice = button.closest(".notice");
  const others = all("p:has([data-hint])", notice ?? button).filter((hint) => !hint.contains(button));
  // Four wounded characters get four hints, and playing one should not sweep the rest away.
  if (await attempt(button, () => send(button.dataset.hint ?? ""))) notice?.append(...others);
});

// The server is quicker than a double click, so its revision check alone would let the second click through.
let lastTap = { button: /** @type {Element | null} */ (null), time: 0 };
document.addEventListener(
  "click",
  (event) => {
    const playing =
      "[data-line]:not(.history *), [data-hint], [data-settle-all], form[data-command] button:not([type=button])";
    const button = event.target instanceof Element ? event.target.closest(playing) : null;
    // Touch screens do not all count taps.
    const touched = event.detail > 0 && matchMedia("(pointer: coarse)").matches;
    const again = touched && button === lastTap.button && event.timeStamp - lastTap.time < DOUBLE_TAP_MS;
    lastTap = { button, time: event.timeStamp };
    if (button && (event.detail > 1 || again)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  { capture: true },
);
