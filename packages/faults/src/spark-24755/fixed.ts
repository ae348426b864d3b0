import { replace } from "../patch.js";

/** A kill is remembered by copy. */
export const fixed = replace({
  mayRequeue: ({ inZombie, killedByOtherCopy }) => !inZombie && !killedByOtherCopy,
});
