import { extend } from "../patch.js";

/** Spark also kills the tasks of any stage that has a failed attempt. */
export const fixed = extend(
  "killsLeftovers",
  (kills) => (stage, ending) =>
    kills(stage, ending) || (ending !== "mapStageFinished" && stage.hasFailedAttempt),
);
