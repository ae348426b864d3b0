import {
  type Aborted,
  resolveSettings,
  type SettingsInput,
  type Task,
  type TaskEnd,
} from "@stagelab/scheduler";
import type { Harness } from "../harness/harness.js";
import type { ScenarioStage } from "../scenario/schema.js";
import type { Violation } from "./violation.js";

/** Counts failures independently of the scheduler, to check that an aborted job had really reached its limit. */
export class AbortLimits {
  private readonly failures: Task[] = [];
  private readonly fetchFailures: Task[] = [];
  /** The first launch of each task set. */
  private readonly taskSets: Task[] = [];
  /** Tasks whose ends are in the held results queue. If their executor crashes now, they count as failed. */
  private queuedEnds: Task[] = [];

  constructor(private readonly stages: readonly ScenarioStage[]) {}

  taskSetBegan(first: Task): void {
    this.taskSets.push(first);
  }

  taskEnded(task: Task, { kind }: TaskEnd, { held }: Harness): void {
    if (kind === "fetchFailed") this.fetchFailures.push(task);
    if (kind === "failed") this.failures.push(task);
    else if (held.results) this.queuedEnds.push(task);
  }

  executorCrashed(executor: string, harness: Harness): void {
    for (const { task } of harness.executor(executor)?.running ?? []) this.failures.push(task);
    for (const task of this.queuedEnds) if (task.executor === executor) this.failures.push(task);
  }

  resultsReleased(): void {
    if (this.queuedEnds.length > 0) this.queuedEnds = [];
  }

  judge(abort: Aborted, settings: SettingsInput): Violation | undefined {
    const { stage, reason } = abort;
    const { maxTaskFailures, maxConsecutiveAttempts } = resolveSettings(settings);
    // The scenario may have set a limit that only real Spark has, such as `spark.stage.maxAttempts`.
    if (reason === "other") return undefined;
    // With a random stage, a rollback may abort the job or use up an attempt, and no task's end would show it.
    if (reason !== "taskFailures" && this.stages.some(({ output }) => output)) return undefined;
    if (reason === "indeterminate") {
      const explanation = `Stage ${stage} was aborted as indeterminate, though no stage is random.`;
      return { kind: "early-abort", reason: "aborted as indeterminate with no random stage", explanation };
    }
    const [what, seen, limit] =
      reason === "taskFailures"
        ? ["failures of one task", this.mostFailuresOf(abort), maxTaskFailures]
        : ["consecutive fetch-failed attempts", this.longestStreakOf(stage), maxConsecutiveAttempts];
    if (seen >= limit) return undefined;
    const explanation = `Stage ${stage} was aborted after ${seen} ${what}, though the limit is set to ${limit}.`;
    return { kind: "early-abort", reason: `aborted below the limit on ${what}`, explanation };
  }

  /** The most failures of the partition within one task set, since each new attempt counts from 0. */
  private mostFailuresOf({ stage, partition }: Aborted): number {
    const counts = new Map<number, number>();
    for (const task of this.failures) {
      if (task.stage !== stage || task.partition !== (partition ?? task.partition)) continue;
      counts.set(task.taskSet, (counts.get(task.taskSet) ?? 0) + 1);
    }
    return Math.max(0, ...counts.values());
  }

  /** The most fetch-failed attempts in a row. A streak ends when a child stage launches after a clean attempt. */
  private longestStreakOf(stage: number): number {
    const failed = new Set(this.fetchFailures.map(({ taskSet }) => taskSet));
    let [longest, streak, isClean] = [0, 0, false];
    for (const set of this.taskSets.toSorted((a, b) => a.taskSet - b.taskSet)) {
      if (set.stage === stage) {
        isClean = !failed.has(set.taskSet);
        if (!isClean) longest = Math.max(longest, ++streak);
      } else if (isClean && this.stages[set.stage]?.parents.includes(stage)) streak = 0;
    }
    return longest;
  }
}
