import type { Aborted, Command, Note, Scheduler, SchedulerEvent, Task } from "@stagelab/scheduler";
import { resultStages, type Setup, settingsOf } from "../scenario/jobs.js";
import { formatTask } from "../scenario/task-list.js";
import type { Watcher } from "./watcher.js";

export type InvariantName =
  | "hung"
  | "crashed"
  | "endless"
  | "false-success"
  | "two-live-task-sets"
  | "launch-on-lost-executor"
  | "early-abort"
  | "retained";

export interface Violation {
  readonly kind: InvariantName;
  /** The same for runs that fail in the same way: it names no stage, partition or executor. */
  readonly reason: string;
  readonly explanation: string;
}

/** Judges the scheduler by what it was told and what it commanded. It shares none of the scheduler's logic. */
export class Invariants implements Watcher {
  /** The first one. */
  violation: Violation | undefined = undefined;
  private readonly lost = new Set<string>();
  /** By stage: the result partitions that have succeeded. */
  private readonly succeeded: (boolean[] | undefined)[];
  /** By stage: the attempts that have reported a fetch failure since the stage last succeeded. */
  private readonly fetchFailed: (number[] | undefined)[] = [];
  private readonly failures: { readonly stage: number; readonly partition: number }[] = [];
  private submitted = false;

  constructor(private readonly setup: Setup) {
    const results = resultStages(setup);
    this.succeeded = setup.stages.map(({ id }) => (results.includes(id) ? [] : undefined));
  }

  event(event: SchedulerEvent): void {
    if (event.type === "executorLost") this.lost.add(event.executor);
    else if (event.type === "executorAdded") this.lost.delete(event.executor);
    else if (event.type === "taskEnded" && event.end.kind === "succeeded") {
      const done = this.succeeded[event.task.stage];
      if (done) done[event.task.partition] = true;
    }
  }

  note(note: Note): void {
    if (note.type === "stageSubmitted") this.submitted = true;
    else if (note.type === "stageEnded" && note.how !== "fetchFailed") this.forgetFetchFailures(note);
    else if (note.type === "taskFailed") {
      const { stage, attempt, partition, failure } = note;
      if (failure.kind === "fetchFailed")
        this.fetchFailed[stage] = [...(this.fetchFailed[stage] ?? []), attempt];
      else if (failure.kind === "failed" || (failure.kind === "executorLost" && failure.counts)) {
        this.failures.push({ stage, partition });
      }
    }
  }

  commands(commands: readonly Command[], scheduler: Scheduler): void {
    for (const command of commands) {
      if (command.type === "launch") this.checkLaunch(command.task);
      else if (command.type !== "jobEnded") continue;
      else if (command.outcome.kind === "succeeded") this.checkSuccess(command.job);
      else if (command.outcome.kind === "aborted") this.checkAbort(command.outcome);
    }
    if (this.submitted) this.checkLiveTaskSets(scheduler);
    this.submitted = false;
  }

  /** Call once every job and every task has ended. */
  checkNothingRetained(scheduler: Scheduler): void {
    const retained = scheduler.retained();
    for (const what in retained) {
      const count = retained[what as keyof typeof retained];
      if (count > 0)
        this.report("retained", what, `After the last job the scheduler still holds ${what}: ${count}.`);
    }
  }

  /** A failure of the attempt that has just ended can still be on its way, and then counts. */
  private forgetFetchFailures({ stage, attempt }: { stage: number; attempt: number }): void {
    this.fetchFailed[stage] = this.fetchFailed[stage]?.filter((failed) => failed >= attempt);
  }

  private checkLaunch(task: Task): void {
    if (!this.lost.has(task.executor)) return;
    const explanation = `Task ${formatTask(task)} was launched on executor ${task.executor}, which is lost.`;
    this.report("launch-on-lost-executor", "a task was launched on a lost executor", explanation);
  }

  private checkSuccess(job: number): void {
    const stage = resultStages(this.setup)[job] as number;
    const partitions = this.setup.stages[stage]?.partitions ?? 0;
    for (let partition = 0; partition < partitions; partition++) {
      if (this.succeeded[stage]?.[partition]) continue;
      const explanation = `Job ${job} succeeded, though no task finished partition ${partition} of stage ${stage}.`;
      this.report("false-success", "a result partition never succeeded", explanation);
      return;
    }
  }

  private checkAbort({ reason, stage, partition }: Aborted): void {
    const { maxTaskFailures = 0, maxConsecutiveAttempts = 0 } = settingsOf(this.setup);
    const [what, seen, limit] =
      reason === "taskFailures"
        ? [
            "failures of one task",
            this.failures.filter((task) => task.stage === stage && task.partition === partition).length,
            maxTaskFailures,
          ]
        : [
            "consecutive fetch-failed attempts",
            new Set(this.fetchFailed[stage]).size,
            maxConsecutiveAttempts,
          ];
    if (seen >= limit) return;
    const explanation = `Stage ${stage} was aborted after ${seen} ${what}, though the limit is set to ${limit}.`;
    this.report("early-abort", `aborted below the limit on ${what}`, explanation);
  }

  private checkLiveTaskSets(scheduler: Scheduler): void {
    const live = new Set<object>();
    for (const { stage, isZombie } of scheduler.taskSets()) {
      if (isZombie) continue;
      if (live.has(stage)) {
        this.report(
          "two-live-task-sets",
          "a stage has two live task sets",
          `Stage ${stage.id} has two live task sets.`,
        );
      }
      live.add(stage);
    }
  }

  private report(kind: InvariantName, reason: string, explanation: string): void {
    this.violation ??= { kind, reason, explanation };
  }
}
