import { unguardedPipe } from "@stagelab/baseline";
import type { Patch } from "../patch.js";

/** An error in the input never reaches the task. */
export const buggy: Patch = (variant) => ({ ...variant, pipe: unguardedPipe });
