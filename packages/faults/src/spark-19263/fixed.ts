import { replace } from "../patch.js";

/** A zombie's success ends the wait only if its output is registered. */
export const fixed = replace({
  endsWait: ({ stage, attempt }, registered) => registered || attempt === stage.latestAttempt,
});
