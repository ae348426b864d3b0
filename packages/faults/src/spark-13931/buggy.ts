import { replace } from "../patch.js";

/** Every task set, even a zombie, requeues the tasks that it had finished on a lost executor. */
export const buggy = replace({ mayRequeue: () => true });
