import type { FetchFailure, Task } from "@stagelab/scheduler";
import type { TaskName } from "../scenario/task-list.js";

/** An executor, from its registration to its loss. If the same id registers again, it gets a new `ExecutorState`. */
export interface ExecutorState {
  readonly id: string;
  readonly host: string;
  /** A dead executor's tasks never end. The driver keeps launching tasks on it until it is told of the loss. */
  dead: boolean;
  filesGone: boolean;
  /** It has been given notice, so the driver offers none of its cores. */
  decommissioning: boolean;
  readonly running: TaskRun[];
}

/** Whether the executor could run another task. */
export const isWorking = ({ dead, decommissioning }: ExecutorState): boolean => !dead && !decommissioning;

/** One map stage's outputs, as they were registered when a task launched. */
export interface ShuffleRead {
  readonly mapStage: number;
  readonly runs: readonly (TaskRun | undefined)[];
  /** By partition: where an output was registered, if not on the executor that wrote it. */
  readonly moved: ReadonlyMap<number, ExecutorState> | undefined;
  /** The fetch failure for the first output that was unregistered or whose files were gone, if any. */
  readonly failure: FetchFailure | undefined;
  /** A hash of the outputs' checksums. It is 0 if none of them depends on a random task. */
  readonly checksum: number;
}

/** One launch of a task, as its executor sees it. */
export class TaskRun {
  reads: readonly ShuffleRead[] = NO_READS;
  /** Set if the task could not read an input at its launch. A real task would then have to end with this failure. */
  fetchFailure: FetchFailure | undefined = undefined;
  checksum = 0;
  askedToStop = false;
  /** It is a barrier task whose peers were not all launched with it, so it cannot finish. */
  waitsInBarrier = false;
  succeeded = false;
  /** The executors to which its shuffle file has been copied, in order. */
  migratedTo: readonly ExecutorState[] | undefined = undefined;
  /** Its indexes in `TaskRuns.running` and in `executor.running`, or -1 once it has ended. */
  slot = -1;
  slotOnExecutor = -1;

  constructor(
    readonly task: Task,
    readonly executor: ExecutorState,
    /** The order of launch. */
    readonly serial: number,
    /** The newest run of the same partition that was still running at this one's launch. */
    readonly older: TaskRun | undefined,
  ) {}

  get isRunning(): boolean {
    return this.slot >= 0;
  }
}

const NO_READS: readonly ShuffleRead[] = [];

/** V8 gives an empty array room for 17 items at its first write, and most rows of a search hold about three. */
function rowOf<Item>(table: (Item | undefined)[][], index: number): (Item | undefined)[] {
  table[index] ??= [undefined, undefined, undefined, undefined];
  return table[index];
}

/** Every launch, indexed by task set and copy and by stage and partition. `Set`s would double the cost of a task. */
export class TaskRuns {
  /** In no order. */
  readonly running: TaskRun[] = [];
  launches = 0;
  private readonly byTaskSet: (TaskRun | undefined)[][] = [];
  private readonly newestByStage: (TaskRun | undefined)[][] = [];

  add(task: Task, executor: ExecutorState): TaskRun {
    const newest = rowOf(this.newestByStage, task.stage);
    let older = newest[task.partition];
    while (older && !older.isRunning) older = older.older;
    const run = new TaskRun(task, executor, this.launches++, older);
    newest[task.partition] = run;
    rowOf(this.byTaskSet, task.taskSet)[task.copy] = run;
    run.slot = this.running.push(run) - 1;
    run.slotOnExecutor = executor.running.push(run) - 1;
    return run;
  }

  remove(run: TaskRun): void {
    const last = this.running.pop() as TaskRun;
    if (last !== run) this.running[run.slot] = last;
    last.slot = run.slot;
    const neighbour = run.executor.running.pop() as TaskRun;
    if (neighbour !== run) run.executor.running[run.slotOnExecutor] = neighbour;
    neighbour.slotOnExecutor = run.slotOnExecutor;
    run.slot = run.slotOnExecutor = -1;
  }

  of({ taskSet, copy }: Pick<Task, "taskSet" | "copy">): TaskRun | undefined {
    return this.byTaskSet[taskSet]?.[copy];
  }

  /** Every launch, by task set and then by copy. */
  all(): TaskRun[] {
    const all: TaskRun[] = [];
    for (const runs of this.byTaskSet) if (runs) for (const run of runs) if (run) all.push(run);
    return all;
  }

  /** The oldest running copy of a task, on that executor if one is given. */
  find({ stage, attempt, partition }: TaskName, on?: string): TaskRun | undefined {
    let oldest: TaskRun | undefined;
    for (let run = this.newestByStage[stage]?.[partition]; run; run = run.older) {
      if (run.isRunning && run.task.attempt === attempt && (on ?? run.executor.id) === run.executor.id)
        oldest = run;
    }
    return oldest;
  }
}
