// Keys typed for something that the server has yet to draw are held, and pressed again once it is there.

import { all } from "./dom.js";

const STOPS = "input, select, textarea, button, summary, a[href]";

/** @type {KeyboardEvent[]} */
const held = [];
/** @type {Promise<unknown> | undefined} */
let awaited;

/** @param {Promise<unknown>} ready */
export async function holdKeysUntil(ready) {
  awaited = ready;
  await ready.catch(() => undefined);
  if (awaited === ready) release();
}

function release() {
  awaited = undefined;
  // A key that is pressed again may itself start a wait.
  for (let key; !awaited && (key = held.shift());) press(key);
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
    // With nothing typed ahead, Esc is free to end a wait that is too long.
    if (event.key === "Escape" && (held.length === 0 || held.at(-1)?.key === "Escape")) {
      held.length = 0;
      return release();
    }
    event.preventDefault();
    event.stopImmediatePropagation();
    held.push(event);
  },
  { capture: true },
);

// What was typed before a click belongs to what was there before it.
addEventListener("pointerdown", release, { capture: true });
