import { replace } from "../patch.js";

/** It keeps the news, and moves the output as soon as that is registered. */
export const fixed = replace({ keepsEarlyMigration: () => true });
