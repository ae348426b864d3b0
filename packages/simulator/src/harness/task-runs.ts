import type { FetchFailure, Task } from "@stagelab/scheduler";
import type { TaskName } from "../scenario/task-list.js";

/** One life of an executor. If its id registers again, that is another. */
export interface ExecutorState {
  readonly id: string;
  readonly host: string;
  /** Its tasks cannot end. The driver goes on launching tasks there until it hears of the loss. */
  dead: boolean;
  filesGone: boolean;
  readonly running: TaskRun[];
}

/** One map stage's outputs, as they were registered when a task launched. */
export interface ShuffleRead {
  readonly mapStage: number;
  readonly runs: readonly (TaskRun | undefined)[];
  /** For the first of them that was missing or whose files were gone. */
  readonly failure: FetchFailure | undefined;
  /** 0 unless it derives from a random task. */
  readonly checksum: number;
}

/** One launch of a task, as its executor sees it. */
export class TaskRun {
  reads: readonly ShuffleRead[] = NO_READS;
  /** How it must really end, if it could not read an input at its launch. */
  fetchFailure: FetchFailure | undefined = undefined;
  checksum = 0;
  askedToStop = false;
  /** Its places in the two lists of running tasks, or -1 once it has ended. */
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

function rowOf<Item>(table: Item[][], index: number): Item[] {
  table[index] ??= [];
  return table[index];
}

/** Every launch, by its identity and by its name. Arrays throughout: sets would double the cost of a task. */
export class TaskRuns {
  /** In no order. */
  readonly running: TaskRun[] = [];
  launches = 0;
  private readonly byTaskSet: TaskRun[][] = [];
  private readonly newestByStage: TaskRun[][] = [];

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
