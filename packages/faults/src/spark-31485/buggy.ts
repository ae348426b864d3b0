import { replace } from "../patch.js";

/** A failed `require` ends the round. The tasks that were placed count as running, so they never launch again. */
export const buggy = replace({ partialBarrierOffer: (offer) => offer.failRound() });
