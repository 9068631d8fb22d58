// The keys that the `?` dialog lists.

import { openDialog } from "./dialogs.js";
import { all, focusFirst, on, the } from "./dom.js";
import { clearNotices } from "./notices.js";
import { move, openTab, pick, showTab } from "./picking.js";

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
  f: () => openDialog(all("#next").length > 0 ? "end" : "fight"),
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
    showTab("hit", false);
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
    if (openTab() === "hit") press('#card [value="--crit"]:not(:checked)');
  } else if (/^[\dd]$/.test(key) && !field) {
    // The key itself then lands in the field.
    // Heal and Surge take figures too, and one that is open must never pass them on to Hit.
    showTab(["heal", "surge"].includes(openTab()) ? openTab() : "hit");
  } else if (KEYS[key] && (!field?.value || key.startsWith("arrow"))) {
    event.preventDefault();
    if (!event.repeat || key.startsWith("arrow")) KEYS[key](event);
  }
});

on("keydown", "form[data-picked] select", (list, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  list.closest("form")?.requestSubmit();
});
