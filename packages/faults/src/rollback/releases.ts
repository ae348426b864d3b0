// The rules by which each release keeps a job from mixing two runs of a random stage. A later rule acts first.
import type { Release } from "../fault.js";
import { rollBackOnChecksum } from "./checksum-rules.js";
import type { RollbackRule } from "./rule-list.js";
import {
  abortIfAnyTaskFinished,
  abortIfReaderFinishedTask,
  abortOnFetchFailure,
  abortOnResubmit,
  ignoreOldOutputs,
  ignoreOldSuccesses,
  lookUpChosenJob,
  refuseOldResults,
  rerunWholeStage,
} from "./rules.js";
import { rollBackSucceedingStages } from "./unified-rule.js";

export const spark300 = [abortOnFetchFailure, rerunWholeStage];
export const spark355 = [...spark300, ignoreOldSuccesses, ignoreOldOutputs];
const spark412 = [lookUpChosenJob, ...spark355, abortOnResubmit, refuseOldResults, rollBackOnChecksum];
const spark430 = [lookUpChosenJob, rollBackSucceedingStages];

export const ROLLBACK_RULES: Record<Release, readonly RollbackRule[]> = {
  "2.4.1": [abortIfReaderFinishedTask],
  "2.4.6": [abortIfAnyTaskFinished],
  "3.5.5": spark355,
  "4.1.2": spark412,
  "4.3.0": spark430,
};
