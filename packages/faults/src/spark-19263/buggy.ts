import { replace } from "../patch.js";

/** Any success ends the wait for its partition, even a zombie's that is discarded as possibly bogus. */
export const buggy = replace({ endsWait: () => true });
