// Opening and closing dialogs, and searching the bestiary from one.

import { all, focusFirst, on, the } from "./dom.js";
import { attempt } from "./notices.js";
import { pickedIds } from "./picking.js";
import { latestOnly, part } from "./server.js";

/** @type {ReturnType<typeof latestOnly<string>>} */
const latestSearch = latestOnly();

const dialog = /** @type {HTMLDialogElement} */ (the("#dialog"));

/**
 * @param {string} name
 * @param {HTMLElement} [opener]
 * @returns {Promise<boolean>} Whether it opened.
 */
export function openDialog(name, opener = the("#bar")) {
  return attempt(opener, async () => {
    dialog.innerHTML = await part("/page/dialog", { name, picked: opener.dataset.about ?? pickedIds() });
    if (!dialog.open) dialog.showModal();
    focusFirst(dialog);
  });
}

on("click", "[data-dialog]", (button) => openDialog(button.dataset.dialog ?? "", button));
on("click", "[data-close]", () => dialog.close());

on("input", ".searching input", (field) => {
  const words = field instanceof HTMLInputElement ? field.value.trim() : "";
  const found = words ? part("/page/bestiary", { words }) : Promise.resolve("");
  attempt(field, () =>
    latestSearch(found, (html) => all("#monsters").forEach((list) => (list.innerHTML = html))),
  );
});

on("keydown", ".searching input, [data-monster]", (element, event) => {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  event.preventDefault();
  const stops = all(".searching input, [data-monster]");
  stops[stops.indexOf(element) + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
});

on("reset", "form.adding", () => latestSearch(Promise.resolve(""), () => the("#monsters").replaceChildren()));

on("click", "[data-monster]", (button) => {
  const form = the("form.adding");
  /** @type {(selector: string, values: Partial<HTMLInputElement>) => HTMLElement} */
  const fill = (selector, values) => Object.assign(the(selector, form), values);
  fill(".searching input", { value: button.dataset.monster ?? "" });
  fill('[name="--hp"]', { value: "", placeholder: "from the bestiary" });
  if (form.querySelector('[value="--party"]:checked')) fill('[value="--foe"]', { checked: true });
  latestSearch(Promise.resolve(""), () => the("#monsters").replaceChildren(button));
  the('[name="--count"]', form).focus();
});
