import type { Command, JobOutcome, Note, SchedulerEvent, TaskFailure } from "@stagelab/scheduler";
import type { Harness } from "../harness/harness.js";
import type { Watcher } from "../harness/watcher.js";
import { resultStages, type Setup } from "../scenario/jobs.js";
import type { TaskName } from "../scenario/task-list.js";

const MARK_SOURCES = {
  record: "the record of finished partitions",
  otherAttempt: "a success in another attempt",
  notice: "a queued notice",
};
const LOSS_CAUSES = {
  executorLost: "its executor was lost",
  hostLost: "its host was lost",
  fetchFailure: "a fetch failure",
  rollback: "a rollback",
};

function failureText(failure: TaskFailure): string {
  if (failure.kind === "failed") return "ExceptionFailure";
  if (failure.kind === "killed") return "TaskKilled";
  if (failure.kind === "executorLost") return "ExecutorLostFailure";
  const blamed = failure.blamed
    ? `, mapId=${failure.blamed.partition}, executor ${failure.blamed.executor}`
    : "";
  return `FetchFailed(stage ${failure.mapStage}${blamed})`;
}

function endingText(outcome: JobOutcome): string {
  if (outcome.kind !== "aborted") return outcome.kind === "succeeded" ? "finished" : "cancelled";
  if (outcome.reason === "indeterminate")
    return `failed: stage ${outcome.stage} read indeterminate output, and cannot be rolled back`;
  if (outcome.reason === "barrier") return `failed: a task of barrier result stage ${outcome.stage} failed`;
  if (outcome.reason === "barrierOffer")
    return `failed: only some tasks of barrier stage ${outcome.stage} got offers`;
  const what =
    outcome.reason === "taskFailures" ? "failures of one task" : "consecutive fetch-failed attempts";
  return `failed: stage ${outcome.stage} reached the limit of ${outcome.limit} ${what}`;
}

/** Prints a run in the style of a Spark driver's log. DEBUG lines show things that Spark does without logging them. */
export class DriverLog implements Watcher {
  /** The partitions of each task set. Spark's log names a task by its index in this array, not by its partition. */
  private readonly taskSets = new Map<string, Int32Array>();
  private readonly results: number[];

  constructor(
    setup: Setup,
    private readonly write: (line: string) => void,
  ) {
    this.results = resultStages(setup);
  }

  died(executor: string): void {
    this.write(`DEBUG Cluster: Executor ${executor} died, and the driver does not know`);
  }

  event(event: SchedulerEvent, { timers }: Harness): void {
    const { write } = this;
    if (event.type === "jobSubmitted") write(`INFO DAGScheduler: Got job ${event.job.id}`);
    else if (event.type === "executorAdded")
      write(`INFO SchedulerBackend: Registered executor ${event.executor} on ${event.host}`);
    else if (event.type === "executorLost")
      write(`ERROR TaskSchedulerImpl: Lost executor ${event.executor}: ${event.reason}`);
    else if (event.type === "executorDecommissioning")
      write(`INFO SchedulerBackend: Decommission executors: ${event.executor}`);
    else if (event.type === "filesMigrated")
      write(
        `INFO BlockManagerDecommissioner: Migrated the shuffle files of executor ${event.executor} to ${event.to}`,
      );
    else if (event.type === "workerRemoved")
      write(`INFO TaskSchedulerImpl: Handle removed worker on ${event.host}`);
    else if (event.type === "clockAdvanced") write(`DEBUG Clock: ${event.now} ms`);
    else if (
      event.type === "timerFired" &&
      timers.some(({ timer, purpose }) => timer === event.timer && purpose === "resubmit")
    )
      write("INFO DAGScheduler: Resubmitting failed stages");
    else if (event.type === "queueHeld")
      write(`DEBUG Queues: ${event.held ? "Held" : "Released"} ${event.queue}`);
  }

  note(note: Note): void {
    if (note.type === "stageSubmitted") this.taskSets.set(`${note.stage}.${note.attempt}`, note.partitions);
    const line = this.lineOf(note);
    if (line) this.write(line);
  }

  commands(commands: readonly Command[]): void {
    for (const command of commands) {
      if (command.type === "jobEnded")
        this.write(`INFO DAGScheduler: Job ${command.job} ${endingText(command.outcome)}`);
      else if (command.type === "launch" || command.type === "kill") {
        const starting = command.task.speculative ? "Starting a speculative copy of" : "Starting";
        const verb = command.type === "launch" ? starting : "Killing";
        this.write(
          `INFO TaskSetManager: ${verb} ${this.task(command.task)} on executor ${command.task.executor}`,
        );
      }
    }
  }

  private lineOf(note: Note): string | undefined {
    const stage = `${this.results.includes(note.stage) ? "ResultStage" : "ShuffleMapStage"} ${note.stage}`;
    switch (note.type) {
      case "stageSubmitted":
        return `INFO DAGScheduler: Submitting ${note.partitions.length} missing tasks from ${stage} (attempt ${note.attempt})`;
      case "stageEnded":
        if (note.how === "fetchFailed")
          return `INFO DAGScheduler: Marking ${stage} as failed due to a fetch failure`;
        if (note.how === "barrierTaskFailed")
          return `INFO DAGScheduler: Marking ${stage} as failed, since a barrier task failed`;
        return `INFO DAGScheduler: ${stage} finished${note.how === "incomplete" ? " with outputs missing" : ""}`;
      case "taskSetRemoved":
        return `INFO TaskSchedulerImpl: Removed TaskSet ${note.stage}.${note.attempt} from pool`;
      case "taskMarked":
        return `DEBUG TaskSetManager: Marked ${this.task(note)} as finished, from ${MARK_SOURCES[note.source]}`;
      case "taskSucceeded":
        return `INFO TaskSetManager: Finished ${this.task(note)} on executor ${note.executor} (${note.finished}/${note.tasks})`;
      case "taskFailed":
        return `WARN TaskSetManager: Lost ${this.task(note)} on executor ${note.executor}: ${failureText(note.failure)}`;
      case "taskRequeued":
        return `INFO DAGScheduler: Resubmitted ${this.task(note)}, so marking it as still running`;
      case "fetchFailureIgnored":
        return `INFO DAGScheduler: Ignoring fetch failure from ${this.task(note)}, as there is a more recent attempt`;
      case "outputLost": {
        const output = `partition ${note.partition} of ${stage} from executor ${note.executor}`;
        if (note.cause === "bogus")
          return `INFO DAGScheduler: Ignoring possibly bogus completion of ${output}`;
        return `DEBUG MapOutputTracker: Unregistered ${output}: ${LOSS_CAUSES[note.cause]}`;
      }
      case "abortIgnored":
        return `INFO DAGScheduler: Ignoring failure of ${stage} because no job seems to depend on it`;
      case "taskSpeculatable":
        return `INFO TaskSetManager: Marking ${this.task(note)} as speculatable`;
      case "resultDiscarded":
        return `DEBUG DAGScheduler: Took back the result of partition ${note.partition} of ${stage}`;
      default:
        return undefined;
    }
  }

  private task({ stage, attempt, partition }: TaskName): string {
    const partitions = this.taskSets.get(`${stage}.${attempt}`) as Int32Array;
    let index = 0;
    for (let high = partitions.length; index < high; ) {
      const middle = (index + high) >>> 1;
      if ((partitions[middle] as number) < partition) index = middle + 1;
      else high = middle;
    }
    return `task ${index} in stage ${stage}.${attempt} (partition ${partition})`;
  }
}
