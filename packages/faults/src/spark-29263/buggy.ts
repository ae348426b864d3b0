import { replace } from "../patch.js";

/** The free cores are counted once, before any task set takes some. */
export const buggy = replace({ barrierSlots: ({ offered }) => offered });
