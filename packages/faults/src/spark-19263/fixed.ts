import { replace } from "../patch.js";

/** An old attempt's success removes its partition from `pendingPartitions` only if its output is registered. */
export const fixed = replace({
  endsWait: ({ stage, attempt }, registered) => registered || attempt === stage.latestAttempt,
});
