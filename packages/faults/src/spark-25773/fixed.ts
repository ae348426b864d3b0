import { extend } from "../patch.js";

/** When a job succeeds, the tasks that its result stage still runs are killed. */
export const fixed = extend(
  "killsLeftovers",
  (kills) => (stage, ending) => kills(stage, ending) || (ending === "succeeded" && !stage.isMapStage),
);
