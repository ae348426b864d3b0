import { abortOnFetchFailure, rerunWholeStage, rollBackBy } from "../rollback/index.js";

/** An indeterminate map stage runs again in full. Only a result still forces an abort. */
// @show faults/src/rollback/rules.ts: abortOnFetchFailure, rerunWholeStage
export const fixed = rollBackBy([abortOnFetchFailure, rerunWholeStage]);
