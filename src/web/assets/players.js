import { all } from "./dom.js";
import { follow } from "./live.js";
import { reach } from "./transport.js";

follow(
  (signal) => reach("/page/players/live", { signal }),
  () => {
    // Nobody can scroll a television. A phone is left where its owner put it.
    if (!matchMedia("(pointer: coarse)").matches)
      all("[aria-current]")[0]?.scrollIntoView({ block: "nearest" });
  },
);
