import { replace } from "../patch.js";

/** Kills are recorded by copy, so losing the winning copy's executor requeues the task. */
export const fixed = replace({
  mayRequeue: ({ inZombie, killedByOtherCopy }) => !inZombie && !killedByOtherCopy,
});
