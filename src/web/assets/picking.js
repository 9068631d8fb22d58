// Which creatures are picked, which groups are unfolded, and the card that acts on them.

import { all, focusFirst, on, patch, the } from "./dom.js";
import { clearNotices } from "./notices.js";
import { Refusal, latestOnly, part } from "./server.js";

/** @type {string[]} Creatures' ids, the latest last. */
let picked = [];
/** @type {Set<string | undefined>} */
const unfolded = new Set();
let several = false;
let tab = "hit";
/** @type {ReturnType<typeof latestOnly<string>>} */
const latestCard = latestOnly();

/** @returns {string} */
export function pickedIds() {
  return picked.join(",");
}

/** @returns {string} */
export function openTab() {
  return tab;
}

/** @returns {string[]} */
export function pickedNames() {
  return picked.map((id) => the(`#row-${id}`).dataset.name ?? "");
}

/**
 * @param {HTMLElement} element
 * @returns {string[]}
 */
function idsOf(element) {
  return (element.dataset.pick ?? "").split(",").filter(Boolean);
}

/** @returns {HTMLElement[]} Each creature's row or chip, as they stand on the page. */
function inSight() {
  return all(".row[data-pick]:not([hidden]), .row:not([hidden]) .chip");
}

/** Puts what only this tab knows back onto the server's HTML. */
function decorate() {
  for (const row of all("[data-member-of]")) row.hidden = !unfolded.has(row.dataset.memberOf);
  for (const row of all("[data-group]")) row.hidden = unfolded.has(row.dataset.group);
  for (const element of all("[data-pick]")) {
    const isPicked = idsOf(element).length > 0 && idsOf(element).every((id) => picked.includes(id));
    element.classList.toggle("picked", isPicked);
    (element.querySelector(".name") ?? element).setAttribute("aria-pressed", String(isPicked));
    for (const box of element.querySelectorAll("input")) box.checked = isPicked;
  }
  if (all(`[data-tab="${tab}"]`).length === 0) tab = "hit";
  for (const button of all("[data-tab]"))
    button.setAttribute("aria-pressed", String(button.dataset.tab === tab));
  for (const panel of all("[data-panel]")) panel.hidden = panel.dataset.panel !== tab;
  for (const button of all("[data-several]")) button.setAttribute("aria-pressed", String(several));
  document.body.classList.toggle("picking", picked.length > 0);
}

/** Call it whenever the rows or the picks have changed. */
export async function refresh() {
  picked = picked.filter((id) => document.getElementById(`row-${id}`));
  several &&= picked.length > 0;
  decorate();
  await latestCard(part("/page/card", { picked: pickedIds() }), (html) => {
    patch(the("#card"), html);
    decorate();
  }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    // The banner says that the server is lost. The card must still not speak of someone else.
    for (const stale of all("#card .figures, #card .forecast, #card [data-line]")) stale.remove();
    for (const heading of all("#card h2")) heading.textContent = pickedNames().join(", ");
  });
}

/**
 * @param {string} name
 * @param {boolean} [focus]
 */
export function showTab(name, focus = true) {
  tab = name;
  decorate();
  const [panel] = all(`[data-panel="${tab}"]`);
  if (panel && focus) focusFirst(panel);
}

/**
 * @param {string[]} ids
 * @param {boolean} [adding]
 */
export function pick(ids, adding = false) {
  // A tab stands until it is used, so that Heal can be chosen before the row. More has no entry to use.
  const next = tab === "more" && picked.length > 0 && !adding ? "hit" : tab;
  picked = adding ? [...new Set([...picked, ...ids])] : ids;
  clearNotices(the("#card"));
  refresh();
  showTab(next, picked.length > 0 && !several);
}

/**
 * Picks the creature after or before the last one picked.
 * @param {1 | -1} step
 * @param {boolean} adding
 */
export function move(step, adding) {
  const elements = inSight();
  const from = elements.findIndex((element) => element.dataset.pick === picked.at(-1));
  const element = elements.at(from < 0 ? Math.min(step, 0) : (from + step) % elements.length);
  element?.scrollIntoView({ block: "nearest" });
  if (element) pick(idsOf(element), adding);
}

on("click", "[data-pick], [data-fold]", (element, event) => {
  const ids = idsOf(element);
  const order = inSight().flatMap(idsOf);
  const toggling = several || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement;
  if ("fold" in element.dataset) {
    if (!unfolded.delete(element.dataset.fold)) unfolded.add(element.dataset.fold);
    decorate();
  } else if (event.shiftKey && picked.length > 0) {
    const ends = [...ids, ...picked.slice(-1)].map((id) => order.indexOf(id));
    pick(order.slice(Math.min(...ends), Math.max(...ends) + 1), true);
  } else if (toggling && ids.every((id) => picked.includes(id))) {
    picked = picked.filter((id) => !ids.includes(id));
    pick([], true);
  } else {
    pick(ids, toggling);
    // On a phone, the card has just covered the foot of the screen.
    element.closest(".row")?.scrollIntoView({ block: "nearest" });
  }
});

on("click", "[data-tab]", (button) => showTab(button.dataset.tab ?? "hit"));
on("click", "[data-unpick]", () => pick([]));
on("click", "[data-several]", () => {
  several = !several;
  showTab(tab, !several);
});

// Ongoing damage in 4e nearly always ends with a save.
on("input", '[data-save-ends] [name="--ongoing"]', (field) => {
  const form = field.closest("form");
  const lasts = form?.querySelector("select");
  if (form && lasts?.value === "" && !new FormData(form).get("--rounds")) lasts.value = "--save-ends";
});

// A phone's keypad has no space.
on("click", "[data-another]", (button) => {
  const field = button.parentElement?.querySelector("input");
  if (!field) return;
  field.value = `${field.value.trim()} `.trimStart();
  field.focus();
});
