import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** Each add scans the list for the task. */
export const buggy = replace({ pendingList: baseline.scheduling.pendingList });
