import { abortOnFetchFailure, rerunWholeStage, rollBackBy } from "../rollback/index.js";

/** An indeterminate map stage runs again in full. Only a result still forces an abort. */
export const fixed = rollBackBy([abortOnFetchFailure, rerunWholeStage]);
