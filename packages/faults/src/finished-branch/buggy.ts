import { addRule, rerunWholeStage } from "../rollback/index.js";

/** A map stage drops its outputs only when it is submitted again, and a finished one never is. */
// @show faults/src/rollback/rules.ts: rerunWholeStage
export const buggy = addRule(rerunWholeStage);
