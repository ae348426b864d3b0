import type { Aborted, FetchFailure, StageSpec } from "../api/events.js";
import type { StageView, TaskSetView } from "../inspect/views.js";
import type { DagPort } from "../seams/dag-port.js";
import type { Executor } from "../shared/executors.js";

/** A stage, as the DAG scheduler hands it to the task scheduler. */
export interface SubmittedStage extends StageView {
  /** The order in which stages were created. Spark uses this as the stage id, and so orders task sets by it. */
  readonly serial: number;
  readonly preferredLocations: StageSpec["preferredLocations"];
  /** The executor on which the output of that launch is registered, unless a migration has revived it. */
  holderOfRun(partition: number, taskSet: number, copy: number): number | undefined;
}

/** A task set, as the DAG scheduler sees it in messages from the task scheduler. */
export interface Attempt extends TaskSetView {
  readonly id: number;
  /** The map output epoch at the time the task set was submitted. */
  readonly epoch: number;
}

interface AboutTask {
  readonly attempt: Attempt;
  readonly partition: number;
}

/** What the task scheduler puts in the DAG scheduler's queue. */
export type TaskMessage =
  | (AboutTask & {
      readonly type: "succeeded";
      readonly executor: number;
      readonly copy: number;
      readonly checksum: number;
    })
  | (AboutTask & { readonly type: "resubmitted" })
  | (AboutTask & { readonly type: "fetchFailed"; readonly failure: FetchFailure })
  | { readonly type: "barrierTaskFailed"; readonly attempt: Attempt }
  | { readonly type: "taskSetFailed"; readonly stage: StageView; readonly abort: Aborted }
  | { readonly type: "executorLost"; readonly executor: Executor; readonly withWorker: boolean };

export interface DagInbox {
  readonly isHeld: boolean;
  readonly runner: DagPort;
  post(message: TaskMessage): void;
  /** Handles a success at once, bypassing the queue. Returns whether its output or result was accepted. */
  taskSucceeded(
    attempt: Attempt,
    partition: number,
    executor: number,
    copy: number,
    checksum: number,
  ): boolean;
}
