import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** Spark takes every task to give the same output on each run. A retry keeps the outputs that are left. */
// @show scheduler/src/dag/stage.ts: beginAttempt
export const buggy = replace({ rollback: baseline.scheduling.rollback });
