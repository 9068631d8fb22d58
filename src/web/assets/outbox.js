// Everything that the page plays goes through here: one line at a time, in order, and each exactly once.

import { make, the } from "./dom.js";
import { Refusal, binding, request } from "./server.js";
import { tell } from "./told.js";

/**
 * @typedef {object} Letter
 * @property {string} line As the GM entered it.
 * @property {() => string} [finalLine] Worked out once all before it is shown. It may throw a refusal.
 * @property {boolean} [leans] It means something else if a line ahead of it is refused, as `undo` does.
 *
 * @typedef {{revision: number, told: import("./told.js").Told[], help: string[]}} Answer
 * @typedef {Letter & {headers: HeadersInit, answered: (answer: Answer) => void, refused: (refusal: unknown) => void}} Waiting
 */

const RETRY_MS = 500;
/** A line that is not answered in this time is sent again. Its receipt makes that safe. */
const SILENCE_MS = 15_000;
/** The next line waits for the page to show this one, unless the page has lost the server's events. */
const SHOWING_MS = 5000;
const UNAUTHORIZED = 401;

/** @type {Waiting[]} The first is on its way. */
const waiting = [];
/** @type {number | undefined} The latest revision that the page has shown or brought about. */
let revision;
/** @type {number | undefined} */
let shown;
let wake = () => {};
let emptied = Promise.resolve();

/** @param {number} [latest] The revision that the page now shows. */
export function saw(latest) {
  revision = shown = latest;
  wake();
}

/** @returns {boolean} Whether something has been entered that the page does not show yet. */
export function isBusy() {
  return waiting.length > 0;
}

/** @returns {Promise<void>} For when the page shows all that has been entered. */
export function settled() {
  return emptied;
}

/**
 * @param {Letter} letter
 * @returns {Promise<Answer>} Rejected with a refusal only if the line was not played.
 */
export function send(letter) {
  return new Promise((answered, refused) => {
    if (waiting.push({ ...letter, headers: binding(), answered, refused }) === 1) emptied = deliverAll();
    list();
  });
}

async function deliverAll() {
  for (let letter; (letter = waiting[0]); waiting.shift(), list()) {
    try {
      const answer = await deliver(letter.finalLine?.() ?? letter.line, letter.headers);
      tell(answer.told, letter.leans);
      letter.answered(answer);
      await showing(answer.revision);
    } catch (refusal) {
      letter.refused(refusal);
      callBackFollowers(refusal instanceof Refusal && refusal.kind === "stale");
    }
  }
}

/** @param {boolean} everyOne They were all entered for a table that has since changed. */
function callBackFollowers(everyOne) {
  for (const follower of waiting.slice(1).filter(({ leans }) => leans || everyOne)) {
    waiting.splice(waiting.indexOf(follower), 1);
    const message = "That was not sent, since an entry before it was refused.";
    follower.refused(new Refusal({ kind: "usage", message, hints: [] }));
  }
}

/**
 * @param {string} line
 * @param {HeadersInit} headers They name the campaign that it was entered for, however long it waits.
 * @returns {Promise<Answer>}
 */
async function deliver(line, headers) {
  const receipt = crypto.getRandomValues(new BigUint64Array(2)).join("-");
  const body = JSON.stringify({ line, revision, receipt });
  for (;;) {
    try {
      const signal = AbortSignal.timeout(SILENCE_MS);
      return await (await request("/page/play", { method: "POST", headers, body, signal })).json();
    } catch (error) {
      // A server that has restarted wants its new link before it will say whether it saved the line.
      if (error instanceof Refusal && error.kind !== "unreachable" && error.status !== UNAUTHORIZED)
        throw error;
      await new Promise((retry) => setTimeout(retry, RETRY_MS));
    }
  }
}

/** @param {number} wanted */
async function showing(wanted) {
  if ((shown ?? wanted) < wanted) {
    await new Promise((done) => {
      wake = () => (shown ?? wanted) >= wanted && done(undefined);
      setTimeout(done, SHOWING_MS);
    });
  }
  revision = Math.max(shown ?? wanted, wanted);
}

function list() {
  the("#outbox").replaceChildren(...waiting.map(({ line }) => make("li", line)));
}

addEventListener("beforeunload", (event) => isBusy() && event.preventDefault());
