import { replace } from "../patch.js";

/** It makes them zombies. */
export const fixed = replace({
  retireTaskSets(earlier) {
    for (const set of earlier) set.makeZombie();
  },
});
