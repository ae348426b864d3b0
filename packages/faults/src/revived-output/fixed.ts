import { replace } from "../patch.js";

/** A file stays unregistered once its whole stage has been cleared. */
export const fixed = replace({ followsMigration: (file) => file !== "replaced" && file !== "discarded" });
