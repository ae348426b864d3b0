import { replace } from "../patch.js";

/** Any success ends the wait. If its output was discarded, the stage is submitted again for it. */
export const fixed = replace({ endsWait: () => true });
