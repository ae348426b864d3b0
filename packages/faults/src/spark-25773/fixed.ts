import { extend } from "../patch.js";

/** They are killed with the last result. */
export const fixed = extend(
  "killsLeftovers",
  (kills) => (stage, ending) => kills(stage, ending) || (ending === "succeeded" && !stage.isMapStage),
);
