import { FourAttempts } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** The fourth in a row aborts the stage. */
export const fixed = replace({ stageAttempts: () => new FourAttempts() });
