import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** Each executor loss scans every task that the task set has launched. */
// @show baseline/src/scanned-launches.ts: ScannedLaunches
export const buggy = replace({ copyFinder: baseline.scheduling.copyFinder });
