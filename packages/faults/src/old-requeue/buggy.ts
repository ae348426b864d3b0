import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** The stage waits for the partition again, even if the task set that requeued it belongs to an old attempt. */
// @show baseline/src/scheduling.ts: taskRequeued
export const buggy = replace({ taskRequeued: baseline.scheduling.taskRequeued });
