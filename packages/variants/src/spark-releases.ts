import { baseline } from "@stagelab/baseline";
import {
  compose,
  extend,
  faultNamed,
  faults,
  isBefore,
  type Patch,
  type Release,
  ROLLBACK_RULES,
  replace,
  rollBackBy,
  variantWith,
} from "@stagelab/faults";
import type { Feature, Variant } from "@stagelab/scheduler";

// Changes between releases that harm nobody.

/** SPARK-32736 */
const lostWorkerDropsHost = replace({ workerLost: (outputs) => outputs.dropHost() });

/** SPARK-40082 made an attempt with no tasks end as any other does. */
const emptyAttemptRaisesEpoch = extend("emptyAttempt", (then) => (stage, dag) => {
  dag.raiseEpoch();
  then(stage, dag);
});

/** Until SPARK-46052, the kill that follows a job's last result leaves the result stage's task set live. */
const resultTaskSetStaysLive = extend(
  "killsLeftovers",
  (kills) => (stage, ending) =>
    ending === "succeeded" && !stage.isMapStage ? "tasksOnly" : kills(stage, ending),
);

/** For push-based shuffle, the blocks of a losing copy are marked as stale. That raises the epoch, with or without push. */
const losingCopyRaisesEpoch = replace({
  losingCopySucceeded({ stage }, tracker) {
    if (stage.isMapStage) tracker.raiseEpoch();
  },
});

/** Since SPARK-46052, killing a stage's tasks also makes its task sets zombies. */
const barrierKillMakesZombies = extend("barrierFailed", (then) => (stage, cause, dag) => {
  if (cause === "task") dag.killTasks(stage);
  else then(stage, cause, dag);
});

/** The setting of SPARK-40481 is off by default until 4.0. */
const decommissionFailuresCount = extend(
  "countsDecommissionFetchFailure",
  (counts) => (settings) => settings.ignoreDecommissionFetchFailure === undefined || counts(settings),
);

/** A release from before decommissioning never calls these policies. It has the baseline's, so that `diff` leaves them out. */
const { followsMigration, keepsEarlyMigration, lostToDecommission, countsDecommissionFetchFailure } =
  baseline.scheduling;
const noDecommissioning = replace({
  followsMigration,
  keepsEarlyMigration,
  lostToDecommission,
  countsDecommissionFetchFailure,
});

const CHANGES: readonly (readonly [since: string, change: Patch, until?: string])[] = [
  ["0", noDecommissioning, "3.1.1"],
  // Upstream reverted the record of finished partitions, where `fix-finished-partitions` mends it.
  ["2.4.2", replace({ finishedPartitions: undefined })],
  ["3.0.0", resultTaskSetStaysLive, "4.0.0"],
  ["3.1.0", lostWorkerDropsHost],
  ["3.4.0", decommissionFailuresCount, "4.0.0"],
  ["3.5.0", emptyAttemptRaisesEpoch],
  // Migration revived discarded outputs long before a rollback came to rely on their staying discarded.
  ["3.5.2", faultNamed("revived-output").buggy, "4.1.1"],
  ["4.0.0", replace({ speculationDefaults: { quantile: 0.9, multiplier: 3 } })],
  ["4.0.0", barrierKillMakesZombies],
  ["4.3.0", losingCopyRaisesEpoch],
];

const SINCE_SPARK_3: readonly Feature[] = [
  "random-output",
  "checksums",
  "time",
  "map-stage-jobs",
  "barrier",
  "decommission",
];
const UNRECORDED: Record<Release, readonly Feature[]> = {
  "2.4.1": SINCE_SPARK_3,
  "2.4.6": SINCE_SPARK_3,
  "3.5.5": ["checksums"],
  "4.1.2": [],
  "4.3.0": [],
};

/** A release is the faults that it has, the changes made before it, and its list of rollback rules. */
export function modelOf(release: Release): Variant {
  const faulty = variantWith(faults.filter(({ releases }) => releases.includes(release)));
  const changes = CHANGES.filter(
    ([since, , until]) => !isBefore(release, since) && (!until || isBefore(release, until)),
  ).map(([, change]) => change);
  return {
    ...compose(faulty, ...changes, rollBackBy(ROLLBACK_RULES[release])),
    unrecorded: UNRECORDED[release],
  };
}

/** No fault, and no task left running when its job has ended. */
export const patched: Variant = compose(
  variantWith([]),
  lostWorkerDropsHost,
  emptyAttemptRaisesEpoch,
  replace({ killsLeftovers: () => true }),
);
