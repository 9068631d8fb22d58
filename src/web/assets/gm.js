// The GM's screen: the start page or the table, whichever the server has.

import "./command-bar.js";
import "./files.js";
import "./keys.js";
import { saw } from "./commands.js";
import { all, focusFirst, on, the } from "./dom.js";
import { follow } from "./live.js";
import { attempt } from "./notices.js";
import { pick, refresh } from "./picking.js";
import { post, request } from "./server.js";

const DOUBLED_ENTER_MS = 600;

/** @type {HTMLElement | undefined} */
let activeRow;
let rollingSaves = false;
let lastSaveAt = -Infinity;

follow(
  (signal) => request("/page/live", { signal }),
  ({ start = false, revision }) => {
    the("#start").hidden = !start;
    the("#table").hidden = start;
    saw(revision);
    if (start) return;
    refresh();
    followTurn();
    if (rollingSaves && document.activeElement === document.body) focusFirst(the("#prompts"));
    rollingSaves = false;
  },
);

function followTurn() {
  const [active] = all("#roster [aria-current]:not([hidden])");
  if (active !== activeRow) active?.scrollIntoView({ block: "nearest" });
  activeRow = active;
}

// After one die is typed, the cursor goes on to the next save that is owed.
on("submit", ".prompt", (_, event) => {
  rollingSaves = document.activeElement instanceof HTMLInputElement;
  lastSaveAt = event.timeStamp;
});

// So a doubled Enter would roll another player's save for them.
on("keydown", ".prompt input:placeholder-shown", (_, event) => {
  if (event.key === "Enter" && event.timeStamp - lastSaveAt < DOUBLED_ENTER_MS) event.preventDefault();
});

on("submit", "#start form", (_, event) => event.preventDefault());

on("click", "#start [data-action]", (button) => {
  const name = button.closest("form")?.querySelector("input")?.value;
  attempt(button, () =>
    post("/page/start", { action: button.dataset.action, game: button.dataset.game, name }),
  );
});

on("click", "[data-leave-demo]", (button) => {
  pick([]);
  attempt(button, () => post("/page/start", { action: "leave-demo" }));
});
