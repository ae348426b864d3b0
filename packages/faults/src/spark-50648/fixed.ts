import { extend } from "../patch.js";

/** A stage with a failed attempt may have zombie tasks, so it is stopped too. */
export const fixed = extend(
  "killsLeftovers",
  (kills) => (stage, ending) =>
    kills(stage, ending) || (ending !== "mapStageFinished" && stage.hasFailedAttempt),
);
