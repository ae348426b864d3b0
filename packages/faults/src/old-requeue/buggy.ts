import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** The stage waits for the partition again, whichever attempt put it back. */
// @show baseline/src/scheduling.ts: taskRequeued
export const buggy = replace({ taskRequeued: baseline.scheduling.taskRequeued });
