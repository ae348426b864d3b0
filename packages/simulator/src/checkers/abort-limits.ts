import {
  type Aborted,
  counted,
  type LossReason,
  resolveSettings,
  type SettingsInput,
  type Task,
  type TaskEnd,
} from "@stagelab/scheduler";
import type { Harness } from "../harness/harness.js";
import type { ScenarioStage } from "../scenario/schema.js";
import { formatTask } from "../scenario/task-list.js";
import type { Violation } from "./violation.js";

const DEFAULT_TASK_FAILURES = resolveSettings({}).maxTaskFailures;

/** Counts failures independently of the scheduler, to check that a job is aborted at its limit: no sooner, no later. */
export class AbortLimits {
  private readonly failures: Task[] = [];
  /** A task of each attempt that may have failed as a whole. */
  private readonly failedAttempts: Task[] = [];
  /** The first launch of each task set. */
  private readonly taskSets: Task[] = [];
  /** Tasks whose ends are in the held results queue. If their executor crashes now, they count as failed. */
  private queuedEnds: Task[] = [];

  /** By task set and partition: the failures that the scheduler is sure to have counted, having met no held queue. */
  private readonly heardFailures: number[][] = [];

  constructor(private readonly stages: readonly ScenarioStage[]) {}

  taskSetBegan(first: Task): void {
    this.taskSets.push(first);
  }

  taskEnded(task: Task, { kind }: TaskEnd, { held }: Harness): void {
    if (kind === "fetchFailed" || (kind !== "succeeded" && this.isBarrier(task)))
      this.failedAttempts.push(task);
    if (kind === "failed") this.failures.push(task);
    else if (held.results) this.queuedEnds.push(task);
    if (kind === "failed" && !held.results) this.countHeard(task);
  }

  executorLost(executor: string, reason: LossReason, harness: Harness): void {
    // A barrier attempt fails even if the executor held only an output of it.
    for (const first of harness.barriers ? this.taskSets : []) {
      const isNewest = this.taskSets.findLast(({ stage }) => stage === first.stage) === first;
      if (this.isBarrier(first) && isNewest) this.failedAttempts.push(first);
    }
    if (reason === "preempted" || reason === "decommissioned") return;
    for (const { task } of harness.executor(executor)?.running ?? []) {
      this.failures.push(task);
      this.countHeard(task);
    }
    for (const task of this.queuedEnds) if (task.executor === executor) this.failures.push(task);
  }

  resultsReleased(): void {
    if (this.queuedEnds.length > 0) this.queuedEnds = [];
  }

  /** For a partition that no task has finished, since a success starts the count again. */
  judgeLaunch(
    task: Task,
    { maxTaskFailures: limit = DEFAULT_TASK_FAILURES }: SettingsInput,
  ): Violation | undefined {
    const seen = this.heardFailures[task.taskSet]?.[task.partition] ?? 0;
    if (seen < limit) return undefined;
    const explanation = `Task ${formatTask(task)} was launched again after ${counted(seen, "failure")}, though the limit is set to ${limit}.`;
    return { kind: "late-abort", reason: "a task runs again past the limit on its failures", explanation };
  }

  judge(abort: Aborted, settings: SettingsInput): Violation | undefined {
    const { stage, reason } = abort;
    const { maxTaskFailures, maxConsecutiveAttempts } = resolveSettings(settings);
    // The scenario may have set a limit that only real Spark has, such as `spark.stage.maxAttempts`.
    if (reason === "other" || reason === "barrierOffer") return undefined;
    if (reason === "barrier") {
      if (this.stages[stage]?.barrier && this.failedAttempts.some((task) => task.stage === stage))
        return undefined;
      const explanation = `Stage ${stage} was aborted as a failed barrier stage, though no barrier task of it failed.`;
      return { kind: "early-abort", reason: "aborted with no failed barrier task", explanation };
    }
    // With a random stage, a rollback may abort the job or use up an attempt, and no task's end would show it.
    if (reason !== "taskFailures" && this.stages.some(({ output }) => output)) return undefined;
    if (reason === "indeterminate") {
      const explanation = `Stage ${stage} was aborted as indeterminate, though no stage is random.`;
      return { kind: "early-abort", reason: "aborted as indeterminate with no random stage", explanation };
    }
    const [what, seen, limit] =
      reason === "taskFailures"
        ? ["failures of one task", this.mostFailuresOf(abort), maxTaskFailures]
        : [
            "consecutive fetch-failed attempts",
            this.longestStreakOf(stage, maxTaskFailures),
            maxConsecutiveAttempts,
          ];
    if (seen >= limit) return undefined;
    const explanation = `Stage ${stage} was aborted after ${seen} ${what}, though the limit is set to ${limit}.`;
    return { kind: "early-abort", reason: `aborted below the limit on ${what}`, explanation };
  }

  private isBarrier({ stage }: Task): boolean {
    return this.stages[stage]?.barrier === true;
  }

  private countHeard({ taskSet, partition }: Task): void {
    const counts = this.heardFailures[taskSet] ?? [];
    counts[partition] = (counts[partition] ?? 0) + 1;
    this.heardFailures[taskSet] = counts;
  }

  /** The most failures of the partition within one task set, since each new attempt counts from 0. */
  private mostFailuresOf({ stage, partition }: Aborted): number {
    return this.mostFailures(
      (task) => task.stage === stage && task.partition === (partition ?? task.partition),
    );
  }

  private mostFailures(isMeant: (task: Task) => boolean): number {
    const counts = new Map<string, number>();
    for (const { taskSet, partition } of this.failures.filter(isMeant))
      counts.set(`${taskSet}:${partition}`, (counts.get(`${taskSet}:${partition}`) ?? 0) + 1);
    return Math.max(0, ...counts.values());
  }

  /**
   * The most fetch-failed attempts in a row. A streak ends when a child stage launches after a clean attempt. An attempt
   * that gave up on a task is not clean, although a child may go on with the outputs of an earlier one.
   */
  private longestStreakOf(stage: number, maxTaskFailures: number): number {
    const failed = new Set(this.failedAttempts.map(({ taskSet }) => taskSet));
    let [longest, streak, isClean] = [0, 0, false];
    for (const { stage: id, taskSet } of this.taskSets.toSorted((a, b) => a.taskSet - b.taskSet)) {
      if (id === stage) {
        if (failed.has(taskSet)) longest = Math.max(longest, ++streak);
        isClean =
          !failed.has(taskSet) && this.mostFailures((task) => task.taskSet === taskSet) < maxTaskFailures;
      } else if (isClean && this.stages[id]?.parents.includes(stage)) streak = 0;
    }
    return longest;
  }
}
