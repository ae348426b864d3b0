import { replace } from "../patch.js";

/** Failures from before a success still count when the task must run again. */
export const buggy = replace({ failuresAfterSuccess: (failures) => failures });
