import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** An executor that was lost with its files intact hides their later loss in the same epoch. */
// @show baseline/src/scheduling.ts: lostFiles
export const buggy = replace({ lostFiles: baseline.scheduling.lostFiles });
