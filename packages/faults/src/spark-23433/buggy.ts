import { replace } from "../patch.js";

/** A task set knows only of its own successes, so it can stay live after its stage has ended. */
export const buggy = replace({ tellOtherAttempts() {} });
