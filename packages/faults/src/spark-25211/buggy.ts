import { replace } from "../patch.js";

/** Only a task's success can end a map-stage job, so an attempt with no tasks leaves the job active. */
export const buggy = replace({ emptyAttempt() {} });
