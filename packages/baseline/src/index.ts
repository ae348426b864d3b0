import type { Variant } from "@stagelab/scheduler";
import { CopiesRunning } from "./copies-running.js";
import { EverFinished } from "./ever-finished.js";
import { FourAttempts } from "./four-attempts.js";
import { unguardedPipe } from "./pipe.js";
import { ScanningList } from "./scanning-list.js";

export { CopiesRunning, EverFinished, FourAttempts, ScanningList, unguardedPipe };

/** Spark 2.4.1's scheduling, with the older pending lists, pipe and limit on stage attempts. */
export const baseline: Variant = {
  scheduling: {
    pendingList: (scope) => new ScanningList(scope),
    taskCopies: (tasks) => new CopiesRunning(tasks),
    stageAttempts: () => new FourAttempts(),
    finishedPartitions: (partitions) => new EverFinished(partitions),
    preMarking: "beforeJoiningPool",
    crossMarking: "immediate",
    leftoverTasks: "runOn",
    successResetsFailures: false,
    ignoresResultOfEndedTask: false,
    lostFilesHaveOwnEpoch: false,
    lostWorkerDropsHost: false,
    emptyStageRaisesEpoch: false,
    ignoresRequeueOfOldAttempt: false,
    recoversFromIgnoredAbort: false,
  },
  pipe: unguardedPipe,
};
