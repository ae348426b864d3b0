import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** Every task is taken to give the same output on each run, so only what is missing is computed again. */
export const buggy = replace({ rollback: baseline.scheduling.rollback });
