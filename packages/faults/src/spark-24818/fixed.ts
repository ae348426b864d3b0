import { replace } from "../patch.js";

/** The tasks go back to the pending lists, and the stage waits for a round that places them all. */
export const fixed = replace({ partialBarrierOffer: (offer) => offer.putBack() });
