// Refusals, shown beside the control that caused them.

import { all, make, on } from "./dom.js";
import { Refusal } from "./server.js";

/** The commands in hints that are whole remedies, and not examples or ways to look. */
const PLAYABLE = /^(save$|set \S+ \S|(bind|unbind|end|next|round|fight|stabilize|revive|undo|redo)\b)/;
/** Hints on how to type a command, which are no use beside a form. */
const FOR_TYPISTS = /^(Usage|Examples):|^`(help|status|set|log)[` ]/;

/**
 * @param {Element} control
 * @returns {Element | undefined} The nearest place for a notice.
 */
function slotFor(control) {
  for (let around = /** @type {Element | null} */ (control); around; around = around.parentElement) {
    const slot = around.querySelector(":scope > .notice");
    if (slot) return slot;
  }
  return all("#bar > .notice")[0];
}

/**
 * @param {string} hint Its commands stand between backticks.
 * @returns {HTMLElement}
 */
function hintWithButtons(hint) {
  const pieces = hint.split("`").map((text, index) => {
    if (index % 2 === 0) return text;
    if (!PLAYABLE.test(text)) return make("code", text);
    const button = make("button", text);
    button.type = "button";
    button.dataset.hint = text;
    return button;
  });
  return make("p", ...pieces);
}

/** @param {ParentNode} [within] */
export function clearNotices(within = document) {
  for (const slot of all(".notice", within)) slot.replaceChildren();
}

/**
 * Does the work of a control, and shows its refusal if there is one.
 * @param {Element} control
 * @param {() => Promise<unknown>} work
 * @returns {Promise<boolean>} Whether it was done.
 */
export async function attempt(control, work) {
  const slot = slotFor(control);
  try {
    await work();
    slot?.replaceChildren();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const dismiss = make("button", "✕");
    Object.assign(dismiss, { type: "button", className: "quiet dismiss", ariaLabel: "Dismiss" });
    const hints = error.hints.filter((hint) => control.id === "command-bar" || !FOR_TYPISTS.test(hint));
    slot?.replaceChildren(dismiss, make("strong", error.message), ...hints.map(hintWithButtons));
    slot?.scrollIntoView({ block: "nearest" });
    return false;
  }
}

on("click", ".notice .dismiss", (button) => button.parentElement?.replaceChildren());
