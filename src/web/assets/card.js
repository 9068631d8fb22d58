// The one owner of the entry being made: who is picked, which tab is open, and what its fields hold.
//
// An entry ends when it is sent, on Esc, when other creatures are picked in place of these, and when anything else
// is played from the page. Each of those calls `startClean`, so nothing passes from one entry to the next but the picks.

import "./marking.js";
import { keepActor, laterActor, showActor } from "./acting.js";
import { holdKeysUntil } from "./ahead.js";
import { all, focusFirst, on, setPressed, the } from "./dom.js";
import { enter, keepRefusals } from "./entries.js";
import { empty, inQuotes, remember, reveal, termsOf } from "./forms.js";
import { clearNotices } from "./notices.js";
import { isBusy, settled } from "./outbox.js";
import { patch } from "./patch.js";
import { markRows, rowOf } from "./rows.js";
import { dieField, offerDie, owedSaves } from "./saves.js";
import { Refusal, latestOnly, part } from "./server.js";

const MAX_NAMED = 4;
const A_DIE = /^([1-9]|1\d|20)$/;
const CLEAN = {
  tab: "hit",
  /** Several is on. */
  gathering: false,
  /** Something has been typed or set. */
  filled: false,
  /** The tab has had its use, and stays open only until the next pick. */
  spent: false,
};

const card = the("#card");
/** @type {string[]} Creatures' ids, the latest last. */
let picked = [];
let entry = { ...CLEAN };
/** Something that may pass the turn has been played, and is not shown yet. */
let turnPending = false;
/** Since then the GM has chosen nothing, so a figure that they type may be the die of a save that it brings. */
let adrift = false;
/** The server's name for what the card shows, and whom that was drawn for. */
let drawn = { print: "", picked: "" };
let drawing = Promise.resolve();
/** @type {ReturnType<typeof latestOnly<string>>} */
const latestCard = latestOnly();

export const pickedIds = () => picked;
export const openTab = () => entry.tab;
export const isGathering = () => entry.gathering;

/** @param {string[]} ids */
const namesOf = (ids) => ids.flatMap((id) => rowOf(id)?.dataset.name ?? []);
const panel = () => all(`[data-panel="${entry.tab}"]`, card)[0] ?? card;
const isBehind = () => drawn.picked !== picked.join();
const damageField = () => /** @type {HTMLInputElement} */ (the('[data-command="hit"] [data-first]', card));

/** Makes the card show the entry. */
function show() {
  if (panel() === card) entry.tab = CLEAN.tab;
  for (const button of all("[data-tab]", card)) setPressed(button, button.dataset.tab === entry.tab);
  for (const each of all("[data-panel]", card)) each.toggleAttribute("hidden", each !== panel());
  for (const button of all("[data-several]", card)) setPressed(button, entry.gathering);
  const names = namesOf(picked);
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
  const title = names.slice(0, MAX_NAMED).join(", ") + more;
  for (const heading of all("h2", card)) if (heading.textContent !== title) heading.textContent = title;
  // What was drawn for someone else, or for an earlier turn, cannot be used until the new card comes.
  for (const personal of all("[data-personal], [data-line], [data-dialog]", card))
    personal.toggleAttribute("inert", isBehind() || (turnPending && personal.dataset.personal === "turn"));
  reveal(card);
  showActor(card, picked, turnPending);
  document.body.classList.toggle("picking", picked.length > 0);
}

/** Asks the server for the parts of the card that depend on who is picked. */
function draw() {
  const ids = picked.join();
  drawing = latestCard(part("/page/card", { picked: ids, have: drawn.print }), (json) => {
    const { print, change } = JSON.parse(json);
    drawn.print = "";
    patch(card, change);
    drawn = { print, picked: ids };
    show();
  }).catch((error) => {
    // The banner says that the server is lost.
    if (!(error instanceof Refusal)) throw error;
  });
}

/** Call it whenever the table has changed. */
export function refresh() {
  const present = picked.filter(rowOf);
  if (present.length === 0 && picked.length > 0) startClean();
  picked = present;
  markRows(picked);
  show();
  // The changed row is painted first, unless the card is for someone who has gone.
  if (isBehind()) draw();
  else requestAnimationFrame(() => setTimeout(draw));
}

function focusEntry() {
  if (card.contains(document.activeElement) && document.activeElement instanceof HTMLElement)
    document.activeElement.blur();
  focusFirst(panel());
  if (!isBehind() || panel().querySelector("input[data-first]")) return;
  // All that this tab offers depends on who is picked.
  const caughtUp = async () => {
    for (let awaited; awaited !== drawing;) await (awaited = drawing);
    focusFirst(panel());
  };
  holdKeysUntil(caughtUp());
}

/** @param {string} [tab] */
function startClean(tab = CLEAN.tab) {
  const hadFocus = card.contains(document.activeElement);
  keepRefusals(card);
  clearNotices(card);
  for (const form of card.querySelectorAll("form")) empty(form);
  entry = { ...CLEAN, tab };
  show();
  if (hadFocus) focusFirst(panel());
}

/**
 * @param {string[]} ids
 * @param {boolean} [amending] They are the same entry's targets, with one more or fewer.
 */
export function pick(ids, amending = false) {
  const others = !amending && picked.length > 0 && ids.join() !== picked.join();
  // A tab stands until it is used, so that Heal can be chosen before the row. More has no entry to use.
  const standing = ids.length > 0 && !entry.spent && entry.tab !== "more";
  if (others || ids.length === 0 || (entry.spent && !amending)) startClean(standing ? entry.tab : CLEAN.tab);
  picked = [...new Set(ids)];
  adrift = false;
  markRows(picked);
  show();
  if (isBehind() || others) draw();
  if (picked.length > 0 && !entry.gathering) focusEntry();
}

/** @param {string} tab */
export function showTab(tab) {
  const { gathering } = entry;
  if (tab !== entry.tab) startClean(tab);
  Object.assign(entry, { gathering, spent: false });
  adrift = false;
  show();
  focusEntry();
}

/** For a figure typed outside any field. Heal and Surge take figures too, and must never pass them on to Hit. */
export function beginFigure() {
  if (entry.tab !== CLEAN.tab && !panel().querySelector("[data-first][inputmode]")) startClean();
  focusFirst(panel());
}

/** Esc: drops the entry. If a figure or word had been typed, the picks and the tab stay for it to be typed again. */
export function abandon() {
  const typed = [...panel().querySelectorAll("input")].some((field) => field.type === "text" && field.value);
  clearNotices(card);
  if (!typed) return pick([]);
  // Temporary hp share a tab with healing, and must not be retyped as that.
  const form = document.activeElement?.closest("#card form");
  startClean(entry.tab);
  entry.spent = entry.tab !== CLEAN.tab;
  form?.querySelector("input")?.focus();
}

/**
 * Something other than the card's own entry is being played.
 * @param {Element} control
 */
export function makeWayFor(control) {
  if (card.contains(control)) return void (entry.spent = true);
  turnPending = adrift = true;
  startClean();
  // Once what is being played has joined the outbox.
  queueMicrotask(async () => {
    await settled();
    if (isBusy()) return;
    turnPending = adrift = false;
    show();
  });
}

/** A save that has just come due takes the cursor, and the start of its die, unless an entry is under way. */
export function yieldToSave() {
  const figure = adrift ? damageField().value : "";
  const underWay = adrift ? figure && !A_DIE.test(figure) : entry.filled || isBusy();
  if (underWay) return;
  if (card.childElementCount > 0) startClean();
  offerDie(figure);
}

on("submit", "#card form[data-picked]", (form, event) => {
  event.preventDefault();
  if (!(form instanceof HTMLFormElement)) return;
  const [targets, tab, terms, refill] = [picked, entry.tab, termsOf(form), remember(form)];
  // A doubled Enter.
  if (tab === CLEAN.tab && !damageField().value.trim()) return;
  const [actorFlags, savesSeen] = [laterActor(form, targets), owedSaves()];
  const die = adrift && A_DIE.test(damageField().value) ? damageField().value : "";
  const mayBeDie = () => die && owedSaves().some((save) => !savesSeen.includes(save));
  const line = () => [form.dataset.command, inQuotes(namesOf(targets).join()), terms].join(" ").trim();
  /** @type {(message: string) => Refusal} */
  const refusal = (message) => new Refusal({ kind: "usage", message, hints: [] });

  enter({
    line: line(),
    finalLine() {
      if (targets.length === 0) throw refusal("Pick a row first.");
      if (!targets.every(rowOf)) throw refusal("Someone it was meant for has left the table.");
      if (mayBeDie())
        throw refusal(
          `A save came due as ${die} was typed. Enter takes it as the die; for a hit, pick the row.`,
        );
      return [line(), ...actorFlags()].join(" ");
    },
    async putBack() {
      if (mayBeDie()) return offerDie(die) ?? form;
      startClean(tab);
      picked = targets.filter(rowOf);
      markRows(picked);
      if (isBehind()) await (draw(), drawing);
      refill();
      keepActor(form);
      // With nobody picked, a row is all that it lacks.
      Object.assign(entry, { filled: true, spent: targets.length > 0 });
      show();
      focusFirst(form);
      return form;
    },
    takeAway() {
      if (mayBeDie()) dieField()?.form?.reset();
      startClean();
    },
  });
  clearNotices(card);
  startClean();
});

on("input", "#card", (_, { target }) => {
  entry.filled = true;
  if (target !== damageField()) adrift = false;
});

// What comes back is selected, so that a new figure replaces it. A slip of one key should still cost only one.
on("keydown", "#card input[data-first]", (field, event) => {
  if (event.key === "Backspace" && entry.spent && field instanceof HTMLInputElement)
    field.selectionStart = field.selectionEnd;
});

on("click", "[data-tab]", (button) => showTab(button.dataset.tab ?? CLEAN.tab));
on("click", "[data-unpick]", () => pick([]));
on("click", "[data-several]", () => {
  entry.gathering = !entry.gathering;
  show();
  if (!entry.gathering) focusEntry();
});

// A phone's keypad has no space.
on("click", "[data-another]", () => {
  damageField().value = `${damageField().value.trim()} `.trimStart();
  damageField().focus();
});
