import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** A lost executor's outputs are kept for the shuffle service, and a fetch failure from that epoch cannot drop them. */
// @show baseline/src/scheduling.ts: lostFiles
export const buggy = replace({ lostFiles: baseline.scheduling.lostFiles });
