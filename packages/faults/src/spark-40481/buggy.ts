import { replace } from "../patch.js";

/** Every fetch failure counts. */
export const buggy = replace({ countsDecommissionFetchFailure: () => true });
