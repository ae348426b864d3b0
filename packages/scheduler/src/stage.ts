import type { StageSpec } from "./events.js";
import type { MapOutputs } from "./map-outputs.js";
import type { StageAttempts } from "./seams.js";
import type { TaskSet } from "./task-set.js";

export interface Job {
  readonly id: number;
  /** The order of submission, which is the job's priority. */
  readonly serial: number;
  /** Parents first, the result stage last. */
  readonly stages: Stage[];
  ended: boolean;
}

/** The DAG scheduler's state for one stage, from the first job that needs it until the last one ends. */
export class Stage {
  readonly id: number;
  readonly children = new Set<Stage>();
  /** In order of submission. A stage with none left is gone. */
  readonly jobs = new Set<Job>();
  waiting = false;
  /** The attempt that is running, if one is. */
  running: TaskSet | undefined = undefined;
  /** An attempt has ended in a fetch failure since the stage last finished, so zombie tasks may be running. */
  hasFailedAttempt = false;
  latestAttempt: number;
  awaitedCount = 0;
  /** A map stage's pending partitions, or the partitions that a result stage's job still lacks. */
  private readonly awaited: Uint8Array;
  private missingParents: Stage[] = [];
  private setbacksSeen = -1;

  constructor(
    readonly spec: StageSpec,
    /** The order of creation, which Spark uses as the id. */
    readonly serial: number,
    readonly firstJob: number,
    /** In order of creation. */
    readonly parents: readonly Stage[],
    /** Absent for a result stage. */
    readonly outputs: MapOutputs | undefined,
    readonly attempts: StageAttempts,
  ) {
    this.id = spec.id;
    this.latestAttempt = (outputs?.nextAttempt ?? 0) - 1;
    this.awaited = new Uint8Array(spec.partitions);
    if (!outputs) {
      this.awaited.fill(1);
      this.awaitedCount = spec.partitions;
    }
  }

  get isGone(): boolean {
    return this.jobs.size === 0;
  }

  get isAvailable(): boolean {
    return this.outputs?.available === this.spec.partitions;
  }

  /**
   * The parents to submit, or undefined if none is missing. Those named earlier are under way until the count
   * of setbacks (lost outputs and abandoned stages) rises, so a wide join is not searched as each parent ends.
   */
  parentsToSubmit(setbacks: number): Stage[] | undefined {
    if (setbacks === this.setbacksSeen) {
      while (this.missingParents.at(-1)?.isAvailable) this.missingParents.pop();
      return this.missingParents.length > 0 ? [] : undefined;
    }
    this.setbacksSeen = setbacks;
    this.missingParents = this.parents.filter((parent) => !parent.isAvailable);
    return this.missingParents.length > 0 ? [...this.missingParents] : undefined;
  }

  /** Starts the next attempt, and returns the partitions that it must compute. */
  beginAttempt(): Int32Array {
    this.latestAttempt++;
    const { outputs, awaited } = this;
    if (outputs) {
      outputs.nextAttempt++;
      for (let partition = 0; partition < awaited.length; partition++) {
        awaited[partition] = outputs.holderOf(partition) < 0 ? 1 : 0;
      }
      this.awaitedCount = awaited.length - outputs.available;
    }
    return this.awaitedPartitions();
  }

  awaitedPartitions(): Int32Array {
    const { awaited } = this;
    const partitions = new Int32Array(this.awaitedCount);
    for (let partition = 0, found = 0; found < partitions.length; partition++) {
      if (awaited[partition] === 1) partitions[found++] = partition;
    }
    return partitions;
  }

  setAwaited(partition: number, awaited: boolean): void {
    const flag = awaited ? 1 : 0;
    this.awaitedCount += flag - (this.awaited[partition] as number);
    this.awaited[partition] = flag;
  }
}
