import type { Scheduling } from "@stagelab/scheduler";
import { CopiesRunning } from "./copies-running.js";
import { EverFinished } from "./ever-finished.js";
import { FourAttempts } from "./four-attempts.js";
import { markBeforeJoiningPool } from "./pre-marking.js";
import { ScannedLaunches } from "./scanned-launches.js";
import { ScannedStragglers } from "./scanned-stragglers.js";
import { ScanningList } from "./scanning-list.js";

/** What Spark 2.4.1 does at each seam, but for the older pending lists and limit on stage attempts. Decommissioning came later, and is as in 3.3. */
export const scheduling: Scheduling = {
  pendingList: (scope) => new ScanningList(scope),
  finishedPartitions: (partitions) => new EverFinished(partitions),
  preMarking: markBeforeJoiningPool,
  retireTaskSets(earlier) {
    for (const set of earlier) set.makeZombie();
  },

  speculatableTasks: (tasks) => new ScannedStragglers(tasks),
  speculationDefaults: { quantile: 0.75, multiplier: 1.5 },

  taskCopies: (tasks) => new CopiesRunning(tasks),
  acceptsResult: () => true,
  losingCopySucceeded() {},
  countsAsFailure: (cause) =>
    cause.kind === "executorLost"
      ? (cause.reason === "crash" || cause.reason === "worker") && !cause.neverStarted
      : cause.kind === "failed",
  failuresAfterSuccess: (failures) => failures,
  tellOtherAttempts(partition, others) {
    for (const set of others) set.mark(partition, "otherAttempt");
  },
  oldAttemptSucceeded() {},
  endsWait: () => true,

  copyFinder: (launches) => new ScannedLaunches(launches),
  mayRequeue: ({ inZombie, killedByOtherCopy }) => !inZombie && !killedByOtherCopy,
  taskRequeued: ({ stage }, partition, dag) => dag.awaitPartition(stage, partition),
  lostFiles: () => ({ isNews: (_executor, epoch, failedEpoch) => failedEpoch < epoch }),
  workerLost: (outputs) => outputs.dropExecutor(),

  stageAttempts: () => new FourAttempts(),
  fetchFailed({ stage, mapStage, isFirst, exhausted }, dag) {
    if (exhausted) dag.abort(stage, exhausted);
    else {
      if (isFirst) dag.armResubmitTimer();
      dag.markFailed(stage);
      dag.markFailed(mapStage);
    }
  },
  emptyAttempt: (stage, dag) => dag.finishMapStageJobs(stage),
  abortIgnored() {},
  killsLeftovers: (stage, ending) => ending === "failed" && stage.running !== undefined,
  rollback: () => ({}),

  barrierSlots: ({ offered }) => offered,
  partialBarrierOffer: (offer) => offer.failRound(),
  barrierFailed(stage, cause, dag) {
    if (cause === "task") dag.killTasks(stage, "tasksOnly");
  },
  beforeBarrierAttempt() {},

  followsMigration: (file) => file !== "replaced",
  keepsEarlyMigration: () => false,
  lostToDecommission: (_output, { shuffleService }) => !shuffleService,
  countsDecommissionFetchFailure: () => true,
};
