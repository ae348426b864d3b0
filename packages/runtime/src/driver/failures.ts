import { type Aborted, explainHang, type Hang, type Task, type TaskBatch } from "@stagelab/scheduler";
import { JobError } from "../api/job-error.js";
import { nameOf, type Plan } from "../api/plan.js";
import type { TaskProblem } from "../protocol/messages.js";
import { unpackError } from "../protocol/packed-error.js";
import type { Loss } from "./executor-handle.js";

/** Remembers what has gone wrong in a job, so that its error names the real cause. */
export class Failures {
  private lastTaskError: Error | undefined = undefined;
  private lastLoss: Error | undefined = undefined;
  private readonly losses = new Map<string, Error>();
  /** By stage, the partitions that were in a batch when an unknown one of them brought its executor down. */
  private readonly suspects = new Map<number, Set<number>>();
  private readonly ranOutOfMemory = new Set<string>();

  constructor(
    private readonly plan: Plan,
    private readonly maxExecutorFailures: number,
  ) {}

  /** Returns the task's error, or throws the job's if a retry would not help. */
  taskFailed(task: Task, problem: TaskProblem): Error {
    let error = unpackError(problem.error);
    if (problem.kind === "unsendable")
      throw this.ofTask("unsendable", task, "gave a value that cannot be sent", error);
    if (problem.kind === "fetchFailed") {
      // A task that brings its executor down destroys its own input, and would otherwise show only as this failure.
      const loss = problem.blamed ? this.losses.get(problem.blamed.executor) : this.lastLoss;
      if (loss)
        error = new Error(`${loss.message}. After that, ${error.message}`, { cause: loss.cause ?? loss });
    }
    this.lastTaskError = error;
    return error;
  }

  /** Throws the job's error if a retry would not help. */
  executorLost(executor: string, { error, crash, outOfMemory, running, others }: Loss): void {
    if (crash && (crash.isRejection || (!running && others.length === 0))) {
      // The task that left it may have been counted as a success long ago.
      const what = crash.isRejection
        ? "a rejected promise was not awaited"
        : "an error came after its task had ended";
      throw new JobError({ kind: "uncaught" }, `${what}, and executor ${executor} crashed`, crash.error);
    }
    this.lastLoss = error;
    this.losses.set(executor, error);
    if (!running) {
      for (const { stage, partition } of others)
        this.suspects.set(stage, (this.suspects.get(stage) ?? new Set<number>()).add(partition));
      return;
    }
    this.lastTaskError = error;
    if (!outOfMemory) return;
    // Once may be the doing of earlier tasks that leaked.
    const task = `${running.stage}/${running.partition}`;
    if (this.ranOutOfMemory.has(task))
      throw this.ofTask("outOfMemory", running, "failed twice for memory", error);
    this.ranOutOfMemory.add(task);
  }

  checkExecutorLimit(): void {
    const limit = this.maxExecutorFailures;
    if (this.losses.size < limit) return;
    const summary = `the job reached maxExecutorFailures (${limit})`;
    throw new JobError({ kind: "executorFailures", limit }, summary, this.lastLoss);
  }

  hasSuspect({ size, stage, partition }: TaskBatch): boolean {
    if (this.suspects.size === 0) return false;
    return stage.subarray(0, size).some((id, row) => this.suspects.get(id)?.has(partition[row] as number));
  }

  aborted({ reason, limit = 0, partition = 0, stage: id }: Aborted): Error {
    const stage = nameOf(this.plan, id);
    if (reason === "taskFailures") {
      const summary = `partition ${partition} of stage "${stage}" reached maxTaskFailures (${limit})`;
      return new JobError({ kind: reason, stage, partition, limit }, summary, this.lastTaskError);
    }
    if (reason === "stageAttempts") {
      const summary = `stage "${stage}" reached maxConsecutiveAttempts (${limit})`;
      return new JobError({ kind: reason, stage, limit }, summary, this.lastTaskError);
    }
    const summary = `the variant cannot roll back stage "${stage}", whose input changed when it was redone`;
    return new JobError({ kind: "indeterminate", stage }, summary);
  }

  hung(hang: Hang): JobError {
    const names = hang.stuck.map(({ stage }) => ` Stage ${stage} is "${nameOf(this.plan, stage)}".`).join("");
    return new JobError({ kind: "hung", hang }, `the job is hung.${names}\n${explainHang(hang)}`);
  }

  private ofTask(kind: "unsendable" | "outOfMemory", task: Task, what: string, cause: Error): JobError {
    const { partition } = task;
    const stage = nameOf(this.plan, task.stage);
    return new JobError(
      { kind, stage, partition },
      `partition ${partition} of stage "${stage}" ${what}`,
      cause,
    );
  }
}
