import { replace } from "../patch.js";

/** Any success ends the wait for its partition. If the output was discarded, the stage is later resubmitted for it. */
export const fixed = replace({ endsWait: () => true });
