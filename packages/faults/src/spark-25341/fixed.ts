import { abortOnFetchFailure, rerunWholeStage, rollBackBy } from "../rollback/index.js";

/** An indeterminate map stage runs again in full. The job is aborted only if a result task has finished. */
// @show faults/src/rollback/rules.ts: abortOnFetchFailure, rerunWholeStage
export const fixed = rollBackBy([abortOnFetchFailure, rerunWholeStage]);
