import type { StageSpec } from "../api/events.js";
import type { AttemptEnd } from "../inspect/notes.js";
import type { StageAttempts } from "../seams/stage-recovery.js";
import { adding, EMPTY, removing, type SmallSet } from "../shared/small-set.js";
import type { Attempt, SubmittedStage } from "../tasks/messages.js";
import type { MapOutputs } from "./map-outputs.js";

export interface Job {
  readonly id: number;
  /** The order of submission, which is the job's priority. */
  readonly serial: number;
  /** Parents first, the final stage last. */
  readonly stages: Stage[];
  readonly holdsResults: boolean;
}

/** Stands in for `arrived` while a map stage is waiting for no partition, so that an idle stage needs no array. */
const ALL_ARRIVED = new Uint8Array(0);

const isMissing = (stage: Stage): boolean => !stage.isAvailable;

/** The DAG scheduler's state for one stage, from the first job that needs it until the last one ends. */
export class Stage implements SubmittedStage {
  readonly id: number;
  readonly partitions: number;
  readonly isMapStage: boolean;
  readonly indeterminate: boolean;
  readonly barrier: boolean;
  readonly holdsResults: boolean;
  readonly preferredLocations: StageSpec["preferredLocations"];
  readonly firstJob: number;
  children: SmallSet<Stage> = EMPTY;
  /** The active jobs that need the stage, oldest first. */
  jobs: SmallSet<Job> = EMPTY;
  isGone = false;
  waiting = false;
  running: Attempt | undefined = undefined;
  hasFailedAttempt = false;
  hasUncountedFailure = false;
  /** Its failed attempts have reached the limit. It outlives that only if the abort is ignored. */
  isExhausted = false;
  readonly firstAttempt: number;
  wasSkipped = false;
  latestAttempt: number;
  /** Task ends from this attempt and all earlier ones are ignored, because a rollback discarded their task sets. */
  discardedThrough = -1;
  awaitedCount = 0;
  /** By partition: 0 while the DAG scheduler is waiting for its output or result, otherwise 1. */
  private arrived: Uint8Array;
  private missingParents: readonly Stage[] = EMPTY;
  /** The parents in `missingParents` from this index on have become available since the list was made. */
  private missingEnd = 0;
  private invalidationsSeen = -1;

  constructor(
    spec: StageSpec,
    readonly serial: number,
    job: Job,
    /** In order of creation. */
    readonly parents: readonly Stage[],
    /** Absent for a result stage. */
    readonly outputs: MapOutputs | undefined,
    readonly attempts: StageAttempts,
  ) {
    this.id = spec.id;
    this.partitions = spec.partitions;
    this.isMapStage = outputs !== undefined;
    this.indeterminate = spec.indeterminate === true || parents.some((parent) => parent.indeterminate);
    this.barrier = spec.barrier === true;
    this.holdsResults = !outputs && job.holdsResults;
    this.preferredLocations = spec.preferredLocations;
    this.firstJob = job.serial;
    this.firstAttempt = outputs?.attemptsBegun ?? 0;
    this.latestAttempt = this.firstAttempt - 1;
    this.arrived = outputs ? ALL_ARRIVED : new Uint8Array(spec.partitions);
    if (!outputs) this.awaitedCount = spec.partitions;
    for (const parent of parents) parent.children = adding(parent.children, this);
  }

  get isAvailable(): boolean {
    return this.outputs?.available === this.partitions;
  }

  get missingCount(): number {
    return this.outputs ? this.partitions - this.outputs.available : this.awaitedCount;
  }

  get oldestJob(): Job | undefined {
    return this.jobs.values().next().value;
  }

  has(partition: number): boolean {
    return this.outputs ? this.outputs.holderOf(partition) >= 0 : this.arrived[partition] === 1;
  }

  holderOfRun(partition: number, taskSet: number, copy: number): number | undefined {
    const { outputs } = this;
    return outputs?.standingOf(partition, taskSet, copy) === "registered"
      ? outputs.holderOf(partition)
      : undefined;
  }

  addJob(job: Job): void {
    this.jobs = adding(this.jobs, job);
  }

  removeJob(job: Job): void {
    this.jobs = removing(this.jobs, job);
    this.isGone = this.jobs === EMPTY;
    if (!this.isGone) return;
    for (const parent of this.parents) if (!parent.isGone) parent.children = removing(parent.children, this);
  }

  /**
   * Returns undefined if every parent is available. Otherwise marks the stage as waiting, and returns the parents to
   * submit. This is called each time a parent finishes, so scanning the parents of a wide join every time would be
   * quadratic. They are scanned again only when `invalidations`, a count of lost outputs and abandoned stages, has
   * changed. Until then the missing parents are known to be submitted already, and none is returned.
   */
  waitForParents(invalidations: number): Stage[] | undefined {
    const isScanCurrent = invalidations === this.invalidationsSeen;
    if (isScanCurrent) {
      while (this.missingEnd > 0 && this.missingParents[this.missingEnd - 1]?.isAvailable) this.missingEnd--;
    } else {
      const { parents } = this;
      this.missingParents = parents.every(isMissing) ? parents : parents.filter(isMissing);
      this.missingEnd = this.missingParents.length;
      if (this.missingEnd < parents.length) for (const parent of parents) parent.noteIfSkipped();
    }
    this.invalidationsSeen = invalidations;
    this.waiting = this.missingEnd > 0;
    if (!this.waiting) return undefined;
    return isScanCurrent ? [] : [...this.missingParents];
  }

  private noteIfSkipped(): void {
    this.wasSkipped ||= this.latestAttempt < this.firstAttempt && this.isAvailable;
  }

  /** Stops the stage's children from waiting, and returns those that were. */
  wakeChildren(): Stage[] {
    const woken: Stage[] = [];
    for (const child of this.children) {
      if (child.waiting) woken.push(child);
      child.waiting = false;
    }
    return woken;
  }

  /** Numbers the next attempt, and returns the partitions that it must compute. */
  beginAttempt(): Int32Array {
    const { outputs } = this;
    this.latestAttempt = outputs ? outputs.attemptsBegun++ : this.latestAttempt + 1;
    if (outputs) {
      const arrived = new Uint8Array(this.partitions);
      if (outputs.available > 0) {
        for (let at = 0; at < arrived.length; at++) arrived[at] = outputs.holderOf(at) < 0 ? 0 : 1;
      }
      this.arrived = arrived;
      this.awaitedCount = this.missingCount;
    }
    return this.awaitedPartitions();
  }

  endAttempt(how: AttemptEnd): void {
    this.running = undefined;
    if (this.outputs && this.awaitedCount === 0) this.arrived = ALL_ARRIVED;
    if (how === "fetchFailed" || how === "barrierTaskFailed") return;
    this.attempts.reset();
    this.hasFailedAttempt = this.hasUncountedFailure = this.isExhausted = false;
  }

  awaitedPartitions(): Int32Array {
    const { arrived } = this;
    const partitions = new Int32Array(this.awaitedCount);
    const count = partitions.length;
    if (count === this.partitions)
      for (let partition = 0; partition < count; partition++) partitions[partition] = partition;
    else {
      for (let partition = 0, found = 0; found < count; partition++) {
        if (arrived[partition] === 0) partitions[found++] = partition;
      }
    }
    return partitions;
  }

  /** Returns false if the stage was not waiting for the partition. */
  stopAwaiting(partition: number): boolean {
    if (this.arrived[partition] !== 0) return false;
    this.arrived[partition] = 1;
    this.awaitedCount--;
    return true;
  }

  /** Returns false if the stage was already waiting for the partition. */
  awaitAgain(partition: number): boolean {
    if (this.arrived === ALL_ARRIVED) this.arrived = new Uint8Array(this.partitions).fill(1);
    if (this.arrived[partition] !== 1) return false;
    this.arrived[partition] = 0;
    this.awaitedCount++;
    return true;
  }
}
