import { replace } from "../patch.js";

/** A task is not requeued if one of its copies was killed because another copy succeeded. */
export const fixed = replace({ mayRequeue: ({ inZombie, anyCopyKilled }) => !inZombie && !anyCopyKilled });
