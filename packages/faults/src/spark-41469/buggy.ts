import { replace } from "../patch.js";

/** A decommissioned executor is lost like any other. */
export const buggy = replace({ lostToDecommission: (_output, { shuffleService }) => !shuffleService });
