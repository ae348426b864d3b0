import { markBeforeJoiningPool } from "@stagelab/baseline";
import { markAfterJoiningPool } from "@stagelab/fix-finished-partitions";

/** The buggy and the fixed `preMarking` policy. A variant may select one by name: `preMarking: "afterJoiningPool"`. */
export const PRE_MARKING = {
  beforeJoiningPool: markBeforeJoiningPool,
  afterJoiningPool: markAfterJoiningPool,
};
