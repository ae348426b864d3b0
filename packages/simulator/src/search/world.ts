import type { FetchFailure, LossReason, Offer } from "@stagelab/scheduler";
import { inputOf } from "../harness/shuffle-files.js";
import type { Subject } from "../harness/subject.js";
import { type ExecutorState, isWorking, type TaskRun } from "../harness/task-runs.js";
import type { Watcher } from "../harness/watcher.js";
import { ScenarioHarness } from "../player/scenario-harness.js";
import type { Setup } from "../scenario/jobs.js";
import { hostLabel } from "../scenario/relabel.js";
import type { Step } from "../scenario/schema.js";

const NONE: readonly ExecutorState[] = [];
const hasNotice = ({ decommissioning }: ExecutorState): boolean => decommissioning;

/** The fetch failures that a real task could report: one for each map output that it was told to read. */
export function possibleFetchFailures({ reads, fetchFailure }: TaskRun): FetchFailure[] {
  if (fetchFailure && !fetchFailure.blamed) return [fetchFailure];
  return reads.flatMap((read) =>
    read.runs.flatMap((_, partition) => inputOf(read, partition)?.failure ?? []),
  );
}

/** A harness for searches. It tracks which executors are worth an offer, and replaces executors when too few are left. */
export class World {
  readonly harness: ScenarioHarness;
  readonly widestBarrier: number = 0;
  /** The executors still worth an offer since the last `reviveOffers`. `revivals` is the harness's count at that time. */
  private stillWorthOffering: readonly ExecutorState[] = [];
  private revivals = 0;
  private executorsSeen: number;
  private anyDecommissioned = false;

  constructor(setup: Setup, subject: Subject, watchers: readonly Watcher[] = []) {
    this.executorsSeen = setup.executors.length;
    this.harness = new ScenarioHarness(setup, subject, watchers, true);
    for (const { barrier, partitions } of setup.stages)
      if (barrier) this.widestBarrier = Math.max(this.widestBarrier, partitions);
  }

  get worthOffering(): readonly ExecutorState[] {
    const worth = this.harness.revivals > this.revivals ? this.harness.alive : this.stillWorthOffering;
    return this.anyDecommissioned && worth.some(hasNotice) ? worth.filter((each) => !hasNotice(each)) : worth;
  }

  /** Plays the first steps of another run that began with this setup. */
  follow(steps: readonly Step[]): void {
    for (const step of steps) if (!this.harness.ended) this.harness.play(step);
    this.executorsSeen += steps.filter(({ op }) => op === "add").length;
    this.anyDecommissioned = steps.some(({ op }) => op === "decommission");
    this.replenish();
  }

  offer(executor: ExecutorState, cores: number, allFree = false): void {
    if (this.harness.offer(executor.id, cores, allFree) === cores) return;
    // A barrier stage may take a larger offer than this.
    if (this.harness.barriers && cores < this.widestBarrier) return;
    this.stillWorthOffering = this.harness.isTimed
      ? this.worthOffering.filter((other) => other !== executor)
      : NONE;
    this.revivals = this.harness.revivals;
  }

  offerRound(offers: readonly Offer[], allFree: boolean): void {
    const idle = offers.reduce((sum, { cores }) => sum + cores, 0) - this.harness.offerRound(offers, allFree);
    if (idle < this.widestBarrier) return;
    this.stillWorthOffering = NONE;
    this.revivals = this.harness.revivals;
  }

  decommission(executor: ExecutorState): void {
    this.harness.decommission(executor.id);
    this.anyDecommissioned = true;
    this.replenish();
  }

  /** A step cannot name the newer of two copies on one executor, so this returns the older one to end in its place. */
  oldestCopyOf(run: TaskRun): TaskRun {
    return run.older ? (this.harness.runs.find(run.task, run.executor.id) as TaskRun) : run;
  }

  die(executor: ExecutorState): void {
    this.harness.die(executor.id);
    this.replenish();
  }

  /** Spark's backend gives the reason `decommissioned` for an executor that had notice, however it went. */
  lose(executor: ExecutorState, reason: LossReason): void {
    this.harness.lose(executor.id, executor.decommissioning ? "decommissioned" : reason);
    if (this.harness.isTimed)
      this.stillWorthOffering = this.stillWorthOffering.filter((other) => other !== executor);
    this.replenish();
  }

  /** Adds an executor if fewer than two still work, or if none does in a setup that started with one. */
  private replenish(): void {
    const { harness } = this;
    const working = harness.alive.filter(isWorking).length;
    if (harness.ended || working >= Math.min(2, harness.setup.executors.length)) return;
    this.executorsSeen++;
    harness.add(`${this.executorsSeen}`, hostLabel(this.executorsSeen));
    if (this.harness.isTimed) this.revivals = -1;
  }
}
