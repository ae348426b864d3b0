import { replace } from "../patch.js";

/** They are counted again for each barrier task set. */
export const fixed = replace({ barrierSlots: ({ left }) => left });
