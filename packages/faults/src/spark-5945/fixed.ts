import { FourAttempts } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** The fourth attempt in a row that ends in a fetch failure aborts the stage. */
// @show baseline/src/four-attempts.ts: limit, fail
export const fixed = replace({ stageAttempts: () => new FourAttempts() });
