import { unguardedPipe } from "@stagelab/baseline";
import type { Patch } from "../patch.js";

/** Nothing catches an error in the input. The child waits for more, and the task waits for the child. */
// @show baseline/src/pipe.ts: void (options, writeInput
export const buggy: Patch = (variant) => ({ ...variant, pipe: unguardedPipe });
