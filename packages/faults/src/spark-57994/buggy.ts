import { replace } from "../patch.js";

/** The tracker does not know the file yet, so it drops the news. */
export const buggy = replace({ keepsEarlyMigration: () => false });
