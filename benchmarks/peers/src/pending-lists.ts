import { formatCount } from "@stagelab/scheduler";
import type { Comparison } from "./comparison.js";
import { stagelab } from "./scheduling.js";
import { type Spark, sparkContender } from "./spark.js";

/** The one release that has SPARK-13279, and the first with its fix. */
export const OLD_RELEASES = ["1.6.0", "1.6.1"];

/** The fault and its fix, in Spark and in stagelab, at four sizes. Each ratio is against the fix in stagelab. */
export const pendingListComparisons = (sparks: readonly Spark[]): Comparison[] =>
  [25_000, 50_000, 100_000, 200_000].map((size) => ({
    name: `pending-lists-${formatCount(size / 1000)}k`,
    summary: "tasks submitted",
    unit: "ms",
    size,
    smallSize: size / 10,
    contenders: [
      { ...stagelab("submit", "fix-pending-tasks"), name: "fix-pending-tasks" },
      { ...stagelab("submit", "baseline"), name: "baseline", versus: "fix-pending-tasks" },
      ...sparks.map((spark) => ({
        ...sparkContender(spark, "submit", "fix-pending-tasks"),
        takesMinutes: spark.version === OLD_RELEASES[0],
      })),
    ],
    notes: [
      "Spark's time is that of new TaskSetManager alone. Its lists hold boxed integers, and stagelab's are typed arrays.",
    ],
  }));
