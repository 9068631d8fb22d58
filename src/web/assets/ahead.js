// Keys typed for something that the server has yet to draw are held, and pressed again once it is there. Clicks made
// among them keep their place in the order.

import { all } from "./dom.js";

const STOPS = "input, select, textarea, button, summary, a[href]";

/** @type {(KeyboardEvent | MouseEvent)[]} */
const held = [];
/** @type {Promise<unknown> | undefined} */
let awaited;

/** @param {Promise<unknown>} ready If it gives `false` it never came, and what was typed for it is dropped. */
export async function holdKeysUntil(ready) {
  awaited = ready;
  const came = await ready.catch(() => false);
  if (awaited !== ready) return;
  if (came === false) held.length = 0;
  awaited = undefined;
  // A key that is pressed again may itself start a wait.
  for (let event; !awaited && (event = held.shift());) {
    if (event instanceof KeyboardEvent) press(event);
    else click(event);
  }
}

function giveUp() {
  held.length = 0;
  awaited = undefined;
}

/** @param {MouseEvent} original */
function click(original) {
  // It was aimed at the table, and not at a dialog that had yet to show.
  if (all("dialog[open]").length > 0) return;
  document
    .elementFromPoint(original.clientX, original.clientY)
    ?.dispatchEvent(new MouseEvent("click", original));
}

/** @param {KeyboardEvent} original */
function press({ key, shiftKey }) {
  const event = new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true });
  if (!document.activeElement?.dispatchEvent(event)) return;
  // A browser does nothing of its own for a key that a script presses.
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement)) return;
  const isText = focused.matches("input:not([type]), textarea");
  const dialog = focused.closest("dialog");
  if (key === "Escape") {
    dialog?.close();
  } else if (key === "Tab") {
    const stops = all(STOPS, dialog ?? document).filter(
      (stop) => stop.tabIndex >= 0 && stop.checkVisibility(),
    );
    const next = stops[stops.indexOf(focused) + (shiftKey ? -1 : 1)];
    next?.focus();
    if (next instanceof HTMLInputElement) next.select();
  } else if (key === "Enter" && focused instanceof HTMLInputElement) {
    const [submitter] = all("button:not([type=button])", focused.form ?? focused);
    focused.form?.requestSubmit(submitter);
  } else if (!isText) {
    if (key === "Enter" || key === " ") focused.click();
  } else if (key.length === 1 || key === "Backspace") {
    document.execCommand(key === "Backspace" ? "delete" : "insertText", false, key);
  }
}

addEventListener(
  "keydown",
  (event) => {
    if (!awaited || event.ctrlKey || event.metaKey || event.altKey) return;
    // Esc ends a wait that is too long: at once if nothing has been typed ahead, and otherwise when pressed twice.
    const last = held.at(-1);
    if (event.key === "Escape" && (!last || ("key" in last && last.key === "Escape"))) return giveUp();
    event.preventDefault();
    event.stopImmediatePropagation();
    held.push(event);
  },
  { capture: true },
);

addEventListener("mousedown", (event) => held.length > 0 && event.preventDefault(), { capture: true });

addEventListener(
  "click",
  (event) => {
    if (!awaited || !event.isTrusted) return;
    if (event.target instanceof Element && event.target.closest("[data-close]")) return giveUp();
    if (held.length === 0) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    held.push(event);
  },
  { capture: true },
);
