// The GM's screen: the start page or the table, whichever the server has.

import "./command-bar.js";
import "./files.js";
import "./keys.js";
import { pick, refresh, yieldToSave } from "./card.js";
import { on, the } from "./dom.js";
import { follow } from "./live.js";
import { attempt } from "./notices.js";
import { saw } from "./outbox.js";
import { followTurn } from "./rows.js";
import { refreshSaves } from "./saves.js";
import { post, request } from "./server.js";

follow(
  (signal) => request("/page/live", { signal }),
  ({ start = false, revision, regions = {}, trouble }) => {
    if (trouble) return;
    const wasShown = !the("#table").hidden;
    the("#start").hidden = !start;
    the("#table").hidden = start;
    saw(revision);
    if (start) return;
    refresh();
    followTurn();
    if ("log" in regions) followLog();
    const isElsewhere = document.activeElement?.matches("dialog, dialog *, #command-bar *, .prompt input");
    if (refreshSaves() && wasShown && !isElsewhere) yieldToSave();
  },
);

/** The newest entry is at the top. Asking for the position here would cost a layout before the rows are painted. */
function followLog() {
  requestAnimationFrame(() => the("#log").scrollTo(0, 0));
}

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
