import { extend } from "../patch.js";

/** When a stage's last job succeeds, the tasks of its running attempt are killed. */
export const fixed = extend(
  "killsLeftovers",
  (kills) => (stage, ending) =>
    kills(stage, ending) || (ending === "succeeded" && stage.running !== undefined),
);
