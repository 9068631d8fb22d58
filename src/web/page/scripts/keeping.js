// Guarding campaigns against a browser that clears its storage: asking it not to, and reminding the GM of a copy.

import { make, the } from "./dom.js";
import { ours } from "./place.js";

/** @typedef {{campaign?: string | null, fighting?: boolean, revision?: number, atTable: boolean}} Shown */

/** The changes since the last copy that are worth a reminder. */
const UNCOPIED = 5;
const PROMISED = "This browser has agreed to keep your campaigns until you clear its data.";
const NOT_PROMISED =
  "This browser has not promised to keep your campaigns. Installing Woundbook, from its menu, may persuade it.";

/** @type {Shown | undefined} */
let shown;
/** @type {Promise<boolean> | undefined} */
let promised;

const reminder = Object.assign(make("button", "Download a copy"), {
  id: "reminder",
  type: "button",
  title: "This campaign lives only in this browser, which can clear its storage.",
});
Object.assign(reminder.dataset, { download: "/page/backup", extension: "woundbook" });
const promise = Object.assign(make("p", NOT_PROMISED), { id: "promise" });

function remind() {
  const { campaign, fighting, revision = 0 } = shown ?? {};
  const copied = Number(localStorage.getItem(ours(`copied ${campaign}`)));
  reminder.hidden = Boolean(fighting) || !isKept(campaign) || Math.abs(revision - copied) < UNCOPIED;
}

/** @param {Shown["campaign"]} campaign */
function isKept(campaign) {
  return Boolean(campaign) && !campaign?.startsWith("demo");
}

document.addEventListener("shown", async (event) => {
  shown = /** @type {CustomEvent<Shown>} */ (event).detail;
  document.documentElement.removeAttribute("data-arriving");
  sessionStorage.setItem("woundbook at table", String(shown.atTable));
  if (!reminder.isConnected) the("#outward").prepend(reminder);
  remind();
  // Firefox puts the question to the GM, so it waits until there is something to keep.
  if (promised || !isKept(shown.campaign)) return;
  promised = navigator.storage.persist();
  the("#start footer").prepend(promise);
  if (await promised) promise.textContent = PROMISED;
});

document.addEventListener("downloaded", (event) => {
  if (/** @type {CustomEvent<string>} */ (event).detail !== "/page/backup") return;
  localStorage.setItem(ours(`copied ${shown?.campaign}`), String(shown?.revision));
  remind();
});
