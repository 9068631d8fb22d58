// A message that covers the page, for when it must not be used.

import { make } from "./dom.js";

/** @type {HTMLDialogElement | undefined} */
let shown;

/**
 * @param {string} title
 * @param {string} advice
 * @param {[string, () => unknown]} remedy A button's label, and what it does.
 */
export function halt(title, advice, [label, onclick]) {
  resume();
  const button = Object.assign(make("button", label), { className: "primary", onclick });
  // The focus is kept off the button, which a GM in the middle of typing would press unread.
  const heading = Object.assign(make("h2", title), { tabIndex: -1, autofocus: true });
  const dialog = (shown = Object.assign(make("dialog", heading, make("p", advice), button), { id: "halt" }));
  dialog.onclose = () => dialog.isConnected && dialog.showModal();
  document.body.append(dialog);
  dialog.showModal();
}

// The table's keys work wherever the focus is, and a file can be dropped on any part of it.
for (const type of ["keydown", "drop"])
  addEventListener(type, (event) => shown?.isConnected && event.stopImmediatePropagation(), {
    capture: true,
  });

export function resume() {
  shown?.remove();
}
