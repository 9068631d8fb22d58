// Opening the players' screen to the local network.

import { openDialog } from "./dialogs.js";
import { on } from "./dom.js";
import { attempt } from "./notices.js";
import { post } from "./server.js";

on("click", "[data-open-to-lan]", async (button) => {
  if (await attempt(button, () => post("/page/lan", {}))) openDialog("share");
});
