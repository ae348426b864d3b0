import { extend } from "../patch.js";

/** An attempt that failed without being counted may have left tasks running too. */
export const fixed = extend(
  "killsLeftovers",
  (kills) => (stage, ending) =>
    kills(stage, ending) || (ending !== "mapStageFinished" && stage.hasUncountedFailure),
);
