// The saves that are owed. The cursor goes from one die to the next without waiting for the server.

import { all, focusFirst, on, the } from "./dom.js";
import { enter } from "./entries.js";
import { lineOf, remember, termsOf } from "./forms.js";
import { clearNotices } from "./notices.js";
import { settled } from "./outbox.js";

const DOUBLED_ENTER_MS = 600;

const prompts = the("#prompts");
/** @type {Set<HTMLFormElement>} Those whose die is on its way. */
const sent = new Set();
/** @type {string[]} */
let known = [];
let offeredAt = -Infinity;

const forms = () => [...prompts.querySelectorAll("form")];

/** @returns {string[]} A key for each. */
export function owedSaves() {
  return forms().map((form) => form.dataset.key ?? "");
}

/** @returns {HTMLInputElement | null} That of the first save still to be rolled. */
export function dieField() {
  return prompts.querySelector(".roll:not([hidden]) [data-first]");
}

/** A creature's saves are rolled oldest first, so only that one shows its fields. */
function show() {
  const rolling = new Set();
  for (const form of forms()) {
    const waits = rolling.has(form.dataset.target);
    the(".roll", form).hidden = waits || sent.has(form);
    the(".waits", form).hidden = !waits;
    if (!sent.has(form)) rolling.add(form.dataset.target);
  }
}

/** @returns {boolean} Whether a save has come due since it was last called. */
export function refreshSaves() {
  const before = known;
  known = owedSaves();
  show();
  return known.some((save) => !before.includes(save));
}

/**
 * Puts the cursor in the first die.
 * @param {string} [typed]
 * @returns {HTMLFormElement | undefined}
 */
export function offerDie(typed) {
  const field = dieField();
  field?.focus({ preventScroll: true });
  field?.scrollIntoView({ block: "nearest" });
  if (field && typed) field.value = typed;
  offeredAt = performance.now();
  return field?.form ?? undefined;
}

/** @param {HTMLFormElement} form */
async function settle(form) {
  const [line, refill] = [lineOf(form), remember(form)];
  const leans = [...sent].some((earlier) => earlier.dataset.target === form.dataset.target);
  const reopen = () => (sent.delete(form), show());
  clearNotices(form);
  form.reset();
  sent.add(form);
  show();
  const putBack = () => (reopen(), refill(), focusFirst(form), form);
  if (await enter({ line, leans, putBack, takeAway: () => form.reset() })) await settled();
  reopen();
}

on("submit", "form.prompt", (form, event) => {
  event.preventDefault();
  const typing = document.activeElement instanceof HTMLInputElement;
  if (form instanceof HTMLFormElement && !sent.has(form)) settle(form);
  if (typing) offerDie();
});

// A doubled Enter would roll the save that has just taken the cursor.
on("keydown", ".prompt input:placeholder-shown", (field, event) => {
  const isBlank = all("input:not(:placeholder-shown)", field.closest("form") ?? field).length === 0;
  if (event.key === "Enter" && isBlank && performance.now() - offeredAt < DOUBLED_ENTER_MS)
    event.preventDefault();
});

on("click", "[data-settle-all]", (button) => {
  const open = forms().filter((form) => !sent.has(form));
  const typed = open.filter((form) => termsOf(form));
  typed.forEach(settle);
  // If a typed die is refused, its save must not be rolled among the blanks.
  if (typed.length < open.length) enter({ line: "save", leans: true, putBack: () => button });
});
