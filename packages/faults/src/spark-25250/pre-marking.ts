import { markBeforeJoiningPool } from "@stagelab/baseline";
import { markAfterJoiningPool } from "@stagelab/fix-finished-partitions";

/** This fault's two policies for the `preMarking` seam. A variant may give either by its name here. */
export const PRE_MARKING = {
  beforeJoiningPool: markBeforeJoiningPool,
  afterJoiningPool: markAfterJoiningPool,
};
