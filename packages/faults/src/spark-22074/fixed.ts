import { replace } from "../patch.js";

/** A task is not put back once any of its copies has been killed in favour of another. */
export const fixed = replace({ mayRequeue: ({ inZombie, anyCopyKilled }) => !inZombie && !anyCopyKilled });
