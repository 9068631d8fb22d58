import { all } from "./dom.js";
import { follow } from "./live.js";

follow(
  (signal) => fetch("/page/players/live", { signal }),
  () => {
    // Nobody can scroll a television. A phone is left where its owner put it.
    if (!matchMedia("(pointer: coarse)").matches)
      all("[aria-current]")[0]?.scrollIntoView({ block: "nearest" });
  },
);
