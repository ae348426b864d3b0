import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** Spark assumes that a task gives the same output on every run, so a retry computes only the missing outputs. */
// @show scheduler/src/dag/stage.ts: beginAttempt
export const buggy = replace({ rollback: baseline.scheduling.rollback });
