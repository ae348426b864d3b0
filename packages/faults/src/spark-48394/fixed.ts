import { replace } from "../patch.js";

/** It forgets a file once that is unregistered, and does not learn it again if a migration brings it back. */
export const fixed = replace({ followsMigration: (file) => file !== "replaced" && file !== "revived" });
