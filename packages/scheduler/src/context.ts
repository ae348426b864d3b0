import type { Aborted, Command, FetchFailure } from "./events.js";
import type { Executor } from "./executors.js";
import type { Mailbox } from "./mailbox.js";
import type { Observer } from "./notes.js";
import type { Scheduling } from "./seams.js";
import type { Settings } from "./settings.js";
import type { Job, Stage } from "./stage.js";
import type { TaskSet } from "./task-set.js";

interface AboutTask {
  readonly set: TaskSet;
  readonly partition: number;
  readonly executor: Executor;
}

export type Success = AboutTask & { readonly type: "succeeded" };

/** What waits in the queue between the task scheduler and the DAG scheduler. */
export type DagMessage =
  | Success
  | (AboutTask & { readonly type: "resubmitted" })
  | (AboutTask & { readonly type: "fetchFailed"; readonly failure: FetchFailure })
  | { readonly type: "taskSetFailed"; readonly stage: Stage; readonly abort: Aborted }
  | { readonly type: "executorAdded"; readonly executor: Executor }
  | { readonly type: "executorLost"; readonly executor: Executor; readonly withWorker: boolean }
  | { readonly type: "workerRemoved"; readonly host: string }
  | { readonly type: "jobSubmitted" | "jobCancelled"; readonly job: Job }
  | { readonly type: "resubmitFailedStages" };

/** What both layers share. */
export interface Context {
  readonly policy: Scheduling;
  readonly settings: Settings;
  readonly observer: Observer | undefined;
  readonly dagQueue: Mailbox<DagMessage>;
  /** The commands that the current event has produced. */
  commands: Command[];
}
