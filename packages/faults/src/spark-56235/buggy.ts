import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** Each loss looks at every launch of the task set. */
// @show baseline/src/scanned-launches.ts: ScannedLaunches
export const buggy = replace({ copyFinder: baseline.scheduling.copyFinder });
