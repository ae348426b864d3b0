import { replace } from "../patch.js";

/** The tracker never forgets a file's partition, so it moves whichever output that partition has now. */
export const buggy = replace({ followsMigration: () => true });
