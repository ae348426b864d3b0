import { replace } from "../patch.js";

/** The round still fails, but the job is aborted first. */
export const fixed = replace({
  partialBarrierOffer(offer) {
    offer.abort();
    offer.failRound();
  },
});
