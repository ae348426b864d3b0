import { replace } from "../patch.js";

/** Only a task's success can end a map-stage job. */
export const buggy = replace({ emptyAttempt() {} });
