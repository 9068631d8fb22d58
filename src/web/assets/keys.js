// The keys that the `?` dialog lists.

import { openDialog } from "./dialogs.js";
import { all, focusFirst, the } from "./dom.js";
import { clearNotices } from "./notices.js";
import { move, pick, showTab } from "./picking.js";

/** @param {string} selector */
function press(selector) {
  all(selector)[0]?.click();
}

/** @type {Record<string, (event: KeyboardEvent) => unknown>} */
const KEYS = {
  arrowdown: (event) => move(1, event.shiftKey),
  arrowup: (event) => move(-1, event.shiftKey),
  n: () => press("#next .primary"),
  u: (event) => press(event.shiftKey ? '[data-line="redo"]' : '[data-line="undo"]'),
  h: () => showTab("heal"),
  b: () => showTab("bind"),
  s: () => showTab("surge"),
  c: () => showTab("condition"),
  m: () => showTab("more"),
  o: () => focusFirst(the("#prompts")),
  a: () => openDialog("add"),
  e: () => openDialog("edit"),
  f: () => press('[data-dialog="fight"]'),
  r: () => press('[data-dialog="rest"]'),
  "/": () => the("#command-bar input").focus(),
  "?": () => openDialog("keys"),
};

/** @param {HTMLInputElement | null} field */
function escape(field) {
  clearNotices();
  if (field?.value) {
    field.form?.reset();
    field.dispatchEvent(new Event("input"));
  } else {
    field?.blur();
    pick([]);
  }
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    the("#table").hidden ||
    the("#dialog").hasAttribute("open")
  )
    return;
  const field = target instanceof HTMLInputElement && target.type === "text" ? target : null;
  if (event.key === "Escape") return escape(field);
  // A field for figures leaves the letters free, until dice are being typed in it.
  const isTyping = target instanceof HTMLSelectElement || (field !== null && field.inputMode !== "numeric");
  if (isTyping) return;

  const key = event.key.toLowerCase();
  if (key === "!") {
    event.preventDefault();
    press('#card [value="--crit"]:not(:checked)');
  } else if (/^[\dd]$/.test(key) && !field) {
    // The key itself then lands in the field.
    showTab("hit");
  } else if (KEYS[key] && (!field?.value || key.startsWith("arrow"))) {
    event.preventDefault();
    if (!event.repeat || key.startsWith("arrow")) KEYS[key](event);
  }
});
