// Lists on the card that start at whoever is acting: always, or with `data-acting="opposed"` only against the other side.
// The page works it out, since a hit can be typed before the server has drawn the card for its target.

import { all, on } from "./dom.js";
import { word } from "./forms.js";
import { rowOf } from "./rows.js";

/** @type {WeakSet<Element>} Lists that the GM has set for this entry. */
const set = new WeakSet();

/**
 * @param {ParentNode} within
 * @returns {HTMLSelectElement[]}
 */
function lists(within) {
  return all("select[data-acting]", within).filter((list) => list instanceof HTMLSelectElement);
}

/**
 * @param {HTMLSelectElement} list
 * @param {string[]} targets
 * @returns {string} A name, or nothing.
 */
function actor(list, targets) {
  const side = all("#bar [data-side]")[0]?.dataset.side;
  if (side) return list.dataset.acting === "always" ? side : "";
  const row = rowOf(all("#bar [data-actor]")[0]?.dataset.actor ?? "");
  const opposed = targets.some((id) => rowOf(id)?.matches(".foe") !== row?.matches(".foe"));
  return (list.dataset.acting !== "opposed" || opposed ? row?.dataset.name : undefined) ?? "";
}

/**
 * @param {ParentNode} card
 * @param {string[]} targets
 * @param {boolean} turnPending The turn may be about to pass, so nobody can be named yet.
 */
export function showActor(card, targets, turnPending) {
  for (const list of lists(card).filter((list) => !set.has(list))) {
    const name = actor(list, targets);
    const wanted = [...list.options].find((option) =>
      turnPending ? "whoever" in option.dataset : option.value === name,
    );
    list.selectedIndex = wanted?.index ?? 0;
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {string[]} targets
 * @returns {() => string[]} The flags for lists that say "whoever is acting", to be asked for once that is known.
 */
export function laterActor(form, targets) {
  const open = lists(form).filter(
    (list) => !list.disabled && list.selectedOptions[0]?.matches("[data-whoever]"),
  );
  return () =>
    open.flatMap((list) => (actor(list, targets) ? `${list.name} ${word(actor(list, targets))}` : []));
}

/**
 * Has a form's lists stay as they are, for an entry that has been put back.
 * @param {HTMLFormElement} form
 */
export function keepActor(form) {
  for (const list of lists(form)) if (list.value) set.add(list);
}

on("change", "select[data-acting]", (list) => set.add(list));
on("reset", "form", (form) => lists(form).forEach((list) => set.delete(list)));
