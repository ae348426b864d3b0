import { replace } from "../patch.js";

/** The task scheduler makes the earlier task sets zombies. */
export const fixed = replace({
  retireTaskSets(earlier) {
    for (const set of earlier) set.makeZombie();
  },
});
