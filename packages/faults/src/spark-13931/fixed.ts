import { replace } from "../patch.js";

/** A zombie launches nothing, so it puts nothing back. */
export const fixed = replace({ mayRequeue: ({ inZombie }) => !inZombie });
