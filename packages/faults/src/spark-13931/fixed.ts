import { replace } from "../patch.js";

/** A zombie task set requeues nothing, since it could never launch the task. */
export const fixed = replace({ mayRequeue: ({ inZombie }) => !inZombie });
