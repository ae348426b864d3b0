import { addRule, rerunWholeStage } from "../rollback/index.js";

/** A map stage drops its outputs only when it is submitted again, and a finished one never is. */
export const buggy = addRule(rerunWholeStage);
