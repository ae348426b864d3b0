import { type TaskOutcome, type Timeline, TimelineRecorder } from "@stagelab/report";
import type { Command, Note, SchedulerEvent, Task } from "@stagelab/scheduler";
import type { Scenario } from "@stagelab/simulator";
import type { Parting } from "./comparison.js";
import { describeOutcome } from "./outcome-text.js";
import type { Run, StepWatcher } from "./play-run.js";

const launchOf = ({ taskSet, copy }: Task): string => `${taskSet}.${copy}`;

/** Each step of a scenario takes one unit of time, as does each round of the drain. */
export class StepTimeline implements StepWatcher {
  private readonly recorder = new TimelineRecorder();
  private time = 0;
  private draining = false;
  private lastEvent: SchedulerEvent["type"] | undefined = undefined;
  /** The row of each running task, by executor and launch. */
  private readonly rows = new Map<string, Map<string, number>>();

  constructor(private readonly scenario: Scenario) {}

  beforeStep(index: number): void {
    this.time = index + 1;
    this.draining = index === this.scenario.steps.length;
  }

  event(event: SchedulerEvent): void {
    if (this.draining && event.type === "taskEnded" && this.lastEvent !== "taskEnded") this.time++;
    this.lastEvent = event.type;
    if (event.type === "executorAdded") {
      this.recorder.executor(event.executor);
      this.rows.set(event.executor, new Map());
    } else if (event.type === "executorLost") {
      for (const row of this.rows.get(event.executor)?.values() ?? [])
        this.recorder.ended(row, "lost", this.time);
      this.rows.delete(event.executor);
      this.recorder.mark("executorLost", this.time, `executor ${event.executor} lost`, event.executor);
    } else if (event.type === "executorDecommissioning")
      this.recorder.mark("other", this.time, `executor ${event.executor} is decommissioned`, event.executor);
    else if (event.type === "filesMigrated")
      this.recorder.mark(
        "other",
        this.time,
        `its shuffle files migrate to executor ${event.to}`,
        event.executor,
      );
    else if (event.type === "taskEnded") this.end(event.task, event.end.kind);
  }

  died(executor: string): void {
    this.recorder.mark("other", this.time, `executor ${executor} dies unnoticed`, executor);
  }

  note(note: Note): void {
    if (note.type === "stageEnded" && note.how === "fetchFailed")
      this.recorder.mark("fetchFailure", this.time, `fetch failure in stage ${note.stage}.${note.attempt}`);
  }

  commands(commands: readonly Command[]): void {
    for (const command of commands) {
      if (command.type === "launch") {
        this.rows
          .get(command.task.executor)
          ?.set(launchOf(command.task), this.recorder.launched(command.task, this.time));
      } else if (command.type === "kill") {
        // It stays in `rows`, since it may yet end in another way.
        this.record(command.task, "killed");
      } else if (command.type === "jobEnded") {
        this.recorder.mark("end", this.time, `job ${command.job} ${command.outcome.kind}`);
      }
    }
  }

  finish(run: Run, parting: Parting | undefined): Timeline {
    const { result, violation } = run;
    if (parting) this.recorder.mark("parting", parting.moment, "the variants part");
    if (result.outcome.kind === "crashed") this.recorder.mark("end", this.time, "the driver crashed");
    const label = violation?.explanation.split("\n")[0] ?? "";
    return this.recorder.finish({
      title: run.variant,
      summary: describeOutcome(run),
      tone: violation && "bad",
      unit: "steps",
      drain: this.scenario.steps.length + 1,
      end: this.time,
      hang: result.outcome.kind === "hung" ? { since: this.time, label } : undefined,
    });
  }

  private record(task: Task, outcome: TaskOutcome): void {
    const row = this.rows.get(task.executor)?.get(launchOf(task));
    if (row !== undefined) this.recorder.ended(row, outcome, this.time);
  }

  private end(task: Task, outcome: TaskOutcome): void {
    this.record(task, outcome);
    this.rows.get(task.executor)?.delete(launchOf(task));
  }
}
