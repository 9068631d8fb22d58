// The pop-up that says what a command did.

import { all, make, on, the } from "./dom.js";

/** @typedef {{text: string, alert: boolean}} Told */

/** @param {Told[]} lines The gravest first. */
export function tell(lines) {
  if (lines.length === 0) return;
  // A death has its full time, however quickly the next entry follows.
  for (const passing of all("#told > :not(.alert)")) passing.remove();
  const spans = lines.map(({ text, alert }) =>
    Object.assign(make("span", text), { className: alert ? "alert" : "" }),
  );
  the("#told").append(...spans);
}

on("animationend", "#told > span", (span) => span.remove());
