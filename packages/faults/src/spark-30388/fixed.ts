import { extend } from "../patch.js";

/** A running stage ends with its last job. */
export const fixed = extend(
  "killsLeftovers",
  (kills) => (stage, ending) =>
    kills(stage, ending) || (ending === "succeeded" && stage.running !== undefined),
);
