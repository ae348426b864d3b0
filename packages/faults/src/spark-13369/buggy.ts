import { FourAttempts } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** The limit is 4, whatever the settings say. */
// @show baseline/src/four-attempts.ts: limit
export const buggy = replace({ stageAttempts: () => new FourAttempts() });
