import { addRule, rerunWholeStage } from "../rollback/index.js";

/** A map stage drops its stale outputs only when it is resubmitted, and a finished stage is never resubmitted. */
// @show faults/src/rollback/rules.ts: rerunWholeStage
export const buggy = addRule(rerunWholeStage);
