import { replace } from "../patch.js";

/** A kill is remembered by copy, so only the copy that was killed is spared. */
export const fixed = replace({
  mayRequeue: ({ inZombie, killedByOtherCopy }) => !inZombie && !killedByOtherCopy,
});
