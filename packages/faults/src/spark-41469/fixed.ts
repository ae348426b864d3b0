import { replace } from "../patch.js";

/** The task set asks the map output tracker where the output is now. */
export const fixed = replace({ lostToDecommission: ({ hasMigrated }) => !hasMigrated });
