// Requests with the GM's token.

/** A refusal from the server, or the lack of any answer. */
export class Refusal extends Error {
  /** @param {{kind: string, message: string, hints: string[]}} error */
  constructor({ kind, message, hints }) {
    super(message);
    this.kind = kind;
    this.hints = hints;
  }
}

// Stored for this port alone, unlike a cookie. A reload finds it there, and so does an old tab after a restart.
const STORED_TOKEN = "woundbook-token";
let untriedToken = new URLSearchParams(location.search).get("token");

/**
 * @param {string} route
 * @param {RequestInit} [options]
 * @returns {Promise<Response>} Only one that succeeded.
 */
export async function request(route, options = {}) {
  const fromLink = untriedToken;
  const headers = { Authorization: `Bearer ${fromLink ?? localStorage.getItem(STORED_TOKEN) ?? ""}` };
  const response = await fetch(route, { ...options, headers }).catch(() => {
    const hints = ["Check that it is still running. Everything already in the log is saved."];
    throw new Refusal({ kind: "unreachable", message: "Woundbook cannot be reached.", hints });
  });
  if (fromLink !== null) {
    untriedToken = null;
    if (response.status === 401) return request(route, options);
    localStorage.setItem(STORED_TOKEN, fromLink);
    // Out of the address bar, since GMs share their screens.
    history.replaceState(null, "", location.pathname + location.hash);
  }
  if (!response.ok) throw new Refusal((await response.json()).error);
  return response;
}

/**
 * @param {string} route
 * @param {object} body
 * @returns {Promise<Response>}
 */
export function post(route, body) {
  return request(route, { method: "POST", body: JSON.stringify(body) });
}

/**
 * Wraps work whose answers may arrive out of order, so that only the latest counts.
 * @template T
 * @returns {(work: Promise<T>, use: (answer: T) => void) => Promise<void>}
 */
export function latestOnly() {
  let latest = 0;
  return async (work, use) => {
    const mine = ++latest;
    try {
      const answer = await work;
      if (mine === latest) use(answer);
    } catch (error) {
      if (mine === latest) throw error;
    }
  };
}

/**
 * @param {string} route
 * @param {Record<string, string>} [query]
 * @returns {Promise<string>} HTML from the server.
 */
export async function part(route, query = {}) {
  return (await request(`${route}?${new URLSearchParams(query)}`)).text();
}
