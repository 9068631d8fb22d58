// The keys that the `?` dialog lists.

import { holdKeysUntil } from "./ahead.js";
import { abandon, beginFigure, openTab, pickedIds, showTab } from "./card.js";
import { play } from "./commands.js";
import { openDialog } from "./dialogs.js";
import { all, focusFirst, on, the } from "./dom.js";
import { clearNotices } from "./notices.js";
import { isBusy, settled } from "./outbox.js";
import { move } from "./picking.js";
import { dieField } from "./saves.js";
import { tell } from "./told.js";

const PART_OF_A_DIE = /^([\d+-]|Backspace|Enter)$/;

/** `O` found no save, so the die that follows it must not be taken for damage. */
let dieIsStray = false;

/** @param {string} selector */
function press(selector) {
  all(selector)[0]?.click();
}

function nextTurn() {
  // The fight may have been started a moment ago.
  if (all("#next").length === 0 && isBusy()) play("next", the("#bar"));
  else press("#next .primary");
}

/** The fields for the coming round if there are any, and otherwise the figures that stand. */
function initiative() {
  if (all("#next input").length > 0) focusFirst(the("#next"));
  else openDialog(all("#next").length > 0 ? "initiative" : "fight");
}

function goToDie() {
  dieField()?.focus();
  dieIsStray = !dieField();
  if (dieIsStray) tell([{ text: "No save is owed.", grave: false }]);
}

/** @param {KeyboardEvent} event */
function dropStrayDie(event) {
  event.preventDefault();
  dieIsStray = event.key !== "Enter";
  tell([{ text: "No save is owed, so that die is not recorded.", grave: false }]);
}

/** @type {Record<string, (event: KeyboardEvent) => unknown>} */
const KEYS = {
  arrowdown: (event) => move(1, event.shiftKey),
  arrowup: (event) => move(-1, event.shiftKey),
  n: nextTurn,
  w: () => play("hold", the("#bar")),
  y: () => play("ready", the("#bar")),
  i: initiative,
  u: (event) => play(event.shiftKey ? "redo" : "undo", the("#bar")),
  h: () => showTab("heal"),
  b: () => showTab("bind"),
  s: () => showTab("surge"),
  c: () => showTab("condition"),
  m: () => showTab("more"),
  o: () => (!dieField() && isBusy() ? holdKeysUntil(settled().then(goToDie)) : goToDie()),
  p: () => press("#returned [data-put-back]"),
  x: () => press("#returned .dismiss"),
  a: () => openDialog("add"),
  e: () => openDialog("edit"),
  f: () => openDialog(all("#next").length > 0 ? "end" : "fight"),
  r: () => openDialog("rest"),
  "/": () => the("#command-bar input").focus(),
  "?": () => openDialog("keys"),
};

/** @param {HTMLInputElement | null} field */
function escape(field) {
  clearNotices();
  if (field?.value && !field.closest("#card")) {
    field.form?.reset();
    field.dispatchEvent(new Event("input"));
    return;
  }
  abandon();
  if (pickedIds().length === 0 && document.activeElement instanceof HTMLElement)
    document.activeElement.blur();
}

document.addEventListener("keydown", (event) => {
  const target = document.activeElement;
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  if (dieIsStray && PART_OF_A_DIE.test(event.key)) return dropStrayDie(event);
  if (event.key !== "Shift") dieIsStray = false;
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
  // A field for figures leaves the letters free, until dice are being typed in it. A list leaves the figures free.
  const isList = target instanceof HTMLSelectElement;
  const isText = target instanceof HTMLTextAreaElement || (field !== null && field.inputMode !== "numeric");
  if (isText || (isList && !(/^\d$/.test(event.key) && ["hit", "heal", "surge"].includes(openTab())))) return;

  const key = event.key.toLowerCase();
  if (key === "!") {
    event.preventDefault();
    if (openTab() === "hit") press('#card [value="--crit"]:not(:checked)');
  } else if (/^[\dd]$/.test(key) && !field) {
    // The key itself then lands in the field.
    if (pickedIds().length === 0 && dieField()) dieField()?.focus();
    else beginFigure();
  } else if (KEYS[key] && (!field?.value || key.startsWith("arrow"))) {
    event.preventDefault();
    if (!event.repeat || key.startsWith("arrow")) KEYS[key](event);
  }
});

addEventListener("click", () => (dieIsStray = false), { capture: true });

on("keydown", "form[data-picked] select", (list, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  list.closest("form")?.requestSubmit();
});
