import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** The other tasks are at most asked to stop. One that finishes first still counts, for the retry too. */
// @show baseline/src/scheduling.ts: barrierFailed
export const buggy = replace({ barrierFailed: baseline.scheduling.barrierFailed });
