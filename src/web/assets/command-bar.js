// The command bar: the terminal's language, with completion and history.

import { holdKeysUntil } from "./ahead.js";
import { play } from "./commands.js";
import { all, make, on, the } from "./dom.js";
import { latestOnly, post } from "./server.js";

/** @typedef {{kept: string, words: string[]}} Completions */

const MAX_OFFERED = 12;
/** @type {Completions} */
const NONE = { kept: "", words: [] };

const field = /** @type {HTMLInputElement} */ (the("#command-bar input"));
/** @type {ReturnType<typeof latestOnly<Completions>>} */
const latestOffer = latestOnly();
/** @type {string[]} */
const past = [];
let recalled = 0;
let offering = Promise.resolve();

function offer() {
  const asked = field.value.trim()
    ? post("/page/completions", { line: field.value }).then((reply) => reply.json())
    : NONE;
  offering = latestOffer(
    Promise.resolve(asked).catch(() => NONE),
    ({ kept, words }) => {
      const buttons = words.slice(0, MAX_OFFERED).map((word) => {
        return Object.assign(make("button", word), {
          type: "button",
          value: `${kept}${word} `,
          tabIndex: -1,
        });
      });
      the("#completions").replaceChildren(...buttons);
    },
  );
}

/** @param {string} line */
function fill(line) {
  field.value = line;
  field.focus();
  offer();
}

field.addEventListener("input", offer);
on("click", "#completions button", (button) => fill(button.getAttribute("value") ?? ""));

field.addEventListener("keydown", (event) => {
  if (event.key === "Tab" && !event.shiftKey && /\S$/.test(field.value)) {
    event.preventDefault();
    holdKeysUntil(offering.then(() => all("#completions button")[0]?.click()));
  } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    event.preventDefault();
    recalled = Math.max(0, Math.min(past.length, recalled + (event.key === "ArrowUp" ? -1 : 1)));
    fill(past[recalled] ?? "");
  } else if (event.key === "Escape") {
    the("#help").hidden = true;
  }
});

on("submit", "#command-bar", async (form, event) => {
  event.preventDefault();
  const line = field.value;
  if (!line.trim()) return;
  recalled = past.push(line);
  fill("");
  const answer = await play(line, form, { refill: () => fill(line) });
  const help = answer?.help.join("\n") ?? "";
  Object.assign(the("#help"), { hidden: !help, textContent: help });
});
