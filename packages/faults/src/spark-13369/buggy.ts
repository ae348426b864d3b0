import { FourAttempts } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** The limit is 4, whatever the settings say. */
export const buggy = replace({ stageAttempts: () => new FourAttempts() });
