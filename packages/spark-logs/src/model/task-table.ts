import { grown } from "@stagelab/scheduler";

/** `lost` went down with its executor. `running` had not ended when the log did. */
const TASK_OUTCOMES = ["running", "succeeded", "failed", "fetchFailed", "lost", "killed"] as const;
export type TaskOutcome = (typeof TASK_OUTCOMES)[number];

const SUCCEEDED = TASK_OUTCOMES.indexOf("succeeded");

/** Stands for an index, a partition or a position that the log does not give. */
export const UNKNOWN = -1;

/** A row for each launched copy of a task, in columns of which the first `size` entries count. */
export class TaskTable {
  size = 0;
  /** A position in the log's `attempts`. */
  attempt = new Int32Array(64);
  /** The task's position in its task set. */
  index = new Int32Array(64);
  partition = new Int32Array(64);
  /** A position in the log's `executors`. */
  executor = new Int32Array(64);
  /** Unix milliseconds, or NaN. */
  start = new Float64Array(64);
  end = new Float64Array(64);
  /** In milliseconds, or NaN. A driver log states it for a success, though its times may be whole seconds. */
  duration = new Float32Array(64);
  /** Where the journal has the task's end. */
  endSeq = new Int32Array(64);
  /** A position in `TASK_OUTCOMES`. */
  outcome = new Uint8Array(64);

  add(attempt: number, index: number, partition: number, executor: number, start: number): number {
    if (this.size === this.attempt.length) this.grow();
    const row = this.size++;
    this.attempt[row] = attempt;
    this.index[row] = index;
    this.partition[row] = partition;
    this.executor[row] = executor;
    this.start[row] = start;
    this.end[row] = Number.NaN;
    this.duration[row] = Number.NaN;
    this.endSeq[row] = UNKNOWN;
    return row;
  }

  finish(row: number, outcome: TaskOutcome, time: number, seq: number): void {
    this.outcome[row] = outcome === "succeeded" ? SUCCEEDED : TASK_OUTCOMES.indexOf(outcome);
    this.end[row] = time;
    this.duration[row] = time - (this.start[row] as number);
    this.endSeq[row] = seq;
  }

  outcomeOf(row: number): TaskOutcome {
    return TASK_OUTCOMES[this.outcome[row] as number] as TaskOutcome;
  }

  /** How the task stood just before that place in the journal. */
  outcomeAt(row: number, seq: number): TaskOutcome {
    return (this.endSeq[row] as number) < seq ? this.outcomeOf(row) : "running";
  }

  private grow(): void {
    this.attempt = grown(this.attempt);
    this.index = grown(this.index);
    this.partition = grown(this.partition);
    this.executor = grown(this.executor);
    this.start = grown(this.start);
    this.end = grown(this.end);
    this.duration = grown(this.duration);
    this.endSeq = grown(this.endSeq);
    this.outcome = grown(this.outcome);
  }
}
