import { replace } from "../patch.js";

/** Only consecutive failures count. */
export const fixed = replace({ failuresAfterSuccess: () => 0 });
