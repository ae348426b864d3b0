import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** Each add first scans the list for the task, so n adds take n²/2 comparisons. */
// @show baseline/src/scanning-list.ts: add
export const buggy = replace({ pendingList: baseline.scheduling.pendingList });
