import { ScanningList } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** Each add scans the list for the task. */
export const buggy = replace({ pendingList: (scope) => new ScanningList(scope) });
