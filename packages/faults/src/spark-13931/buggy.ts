import { replace } from "../patch.js";

/** Every task set in the pool puts back the finished tasks of a lost executor. */
export const buggy = replace({ mayRequeue: () => true });
