import { ChecksumMismatches } from "../checksum-straggler/buggy.js";
import { abortIfResultsAreIn, addRule, succeedingStages } from "../rollback-rules.js";

/** After a mismatch, a map stage below starts over only if it is submitted again, which a finished one is not. */
export const buggy = addRule((dag) => {
  if (!dag.settings.checksumRetry) return {};
  const mismatches = new ChecksumMismatches();
  return {
    mismatches,
    outputRegistered(attempt, partition, checksum) {
      if (mismatches.register(attempt, partition, checksum))
        abortIfResultsAreIn(succeedingStages(attempt.stage), dag);
    },
    beforeAttempt(stage) {
      const inputChanged = stage.parents.some((parent) => mismatches.hasMismatched(parent));
      if (stage.isMapStage && !stage.isAvailable && inputChanged) dag.unregisterOutputs(stage.id);
    },
    released: (stage) => mismatches.release(stage),
  };
});
