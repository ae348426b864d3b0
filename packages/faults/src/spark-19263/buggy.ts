import { replace } from "../patch.js";

/** Any success removes its partition from `pendingPartitions`, even a zombie's whose output is discarded. */
export const buggy = replace({ endsWait: () => true });
