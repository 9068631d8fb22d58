// Following the server's events, saying so when it is lost, and catching up when it is back.

import { patch, the } from "./dom.js";

/** @typedef {{message: string, hints: string[]}} Trouble */
/** @typedef {{regions?: Record<string, string>, revision?: number, start?: boolean, trouble?: Trouble}} Update */

const RETRY_MS = 500;
const PING_MS = 5000;
const LOST = {
  message: "Woundbook cannot be reached.",
  hints: ["This screen will catch up as soon as it is back."],
};

/** @param {Trouble} [trouble] */
export function showTrouble(trouble) {
  const text = trouble ? [trouble.message, ...trouble.hints].join(" ") : "";
  const banner = the("#trouble");
  banner.hidden = !trouble;
  if (banner.textContent !== text) banner.textContent = text;
}

/**
 * Uses fetch, since an EventSource cannot send the token.
 * @param {(signal: AbortSignal) => Promise<Response>} connect
 * @param {(update: Update) => void} [updated]
 */
export async function follow(connect, updated) {
  let connection = new AbortController();
  // A browser allows six connections to a server, so a tab out of sight gives its own up.
  document.addEventListener("visibilitychange", () => document.hidden && connection.abort());
  // A dropped network ends no stream, and the server sends nothing unless something changes.
  setInterval(() => {
    const pinged = connection;
    if (!document.hidden)
      fetch("/page/ping", { signal: AbortSignal.timeout(PING_MS) }).catch(() => pinged.abort());
  }, PING_MS);

  for (;;) {
    connection = new AbortController();
    /** @type {Trouble} */
    let trouble = LOST;
    try {
      for await (const update of updates(await connect(connection.signal))) {
        showTrouble(update.trouble);
        for (const [id, html] of Object.entries(update.regions ?? {})) patch(the(`#${id}`), html);
        if (!update.trouble) updated?.(update);
      }
    } catch (error) {
      if (error instanceof Error && "kind" in error && error.kind === "forbidden") {
        trouble = { message: error.message, hints: ["Open the link that it printed after “GM:”."] };
      }
    }
    if (!document.hidden) showTrouble(trouble);
    await new Promise((wake) => {
      if (document.hidden) document.addEventListener("visibilitychange", wake, { once: true });
      else setTimeout(wake, RETRY_MS);
    });
  }
}

/**
 * @param {Response} response
 * @returns {AsyncGenerator<Update>}
 */
async function* updates(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const events = (pending + chunk.value).split("\n\n");
    pending = events.pop() ?? "";
    // Each is a whole picture, so only the last matters.
    const latest = events.pop();
    if (latest) yield JSON.parse(latest.slice("data:".length));
  }
}
