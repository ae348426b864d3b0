import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** Each offer scans all the stragglers, up to six times. */
// @show baseline/src/scanned-stragglers.ts: take
export const buggy = replace({ speculatableTasks: baseline.scheduling.speculatableTasks });
