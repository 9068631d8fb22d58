// Moving to a new release: all of it at once, and never during a fight.
//
// `offline.js` keeps each release in a cache of its own, and serves the oldest. Deleting that is the move.

import { make, the } from "./dom.js";
import { RELEASE, ROOT, ours } from "./place.js";

const windows = new BroadcastChannel(ours("moved"));
windows.onmessage = () => location.reload();

const offer = Object.assign(make("button", "Update Woundbook"), {
  id: "update",
  type: "button",
  onclick: move,
});

/** @type {{fighting?: boolean, atTable: boolean} | undefined} */
let shown;
/** @type {{name: string, older: string[]} | undefined} */
let newest;
let untouched = true;

async function findNewest() {
  const names = (await caches.keys()).filter((name) => name.startsWith(ours("release")));
  const cacheName = names.pop();
  // The front page is stored last.
  const whole = cacheName && (await caches.match(ROOT, { cacheName }));
  newest = whole && names.length > 0 ? { name: cacheName, older: names } : undefined;
}

async function move() {
  await findNewest();
  if (!newest) return;
  const { name, older } = newest;
  newest = undefined;
  await Promise.all(older.map((cache) => caches.delete(cache)));
  windows.postMessage(null);
  if (name !== ours(`release ${RELEASE}`)) location.reload();
}

/** @param {boolean} arriving Nothing has been done in this tab yet, so a reload costs nothing. */
function consider(arriving) {
  offer.remove();
  if (!newest || !shown) return;
  // A forced reload has already brought this page from the new release, and the old one must not come back.
  if (newest.name === ours(`release ${RELEASE}`) || (arriving && !shown.fighting)) move();
  else if (!shown.fighting) the(shown.atTable ? "#outward" : "#start footer").prepend(offer);
}

document.addEventListener("shown", async (event) => {
  const first = !shown;
  shown = /** @type {CustomEvent} */ (event).detail;
  if (first) await keepOffline();
  consider(first && untouched);
});
for (const type of ["keydown", "pointerdown"])
  addEventListener(type, () => (untouched = false), { once: true });

/** Once the engine has loaded, so that its file is not fetched twice at once. */
async function keepOffline() {
  // Some private windows have none.
  if (!navigator.serviceWorker) return;
  navigator.serviceWorker.addEventListener("controllerchange", () =>
    findNewest().then(() => consider(false)),
  );
  navigator.serviceWorker.register(new URL("offline.js", ROOT)).catch(console.error);
  await findNewest();
}
