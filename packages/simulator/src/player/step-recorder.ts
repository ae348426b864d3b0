import type { Command, Note } from "@stagelab/scheduler";
import type { Harness } from "../harness/harness.js";
import type { Watcher } from "../harness/watcher.js";
import { byName, formatTaskList, formatTasks, type TaskName } from "../scenario/task-list.js";
import { RegisteredOutputs } from "./registered-outputs.js";
import type { StepRecord } from "./result.js";
import type { ScenarioHarness } from "./scenario-harness.js";

const TASK_FIELDS = ["preFinished", "launched", "speculative", "skipped", "requeued", "killed"] as const;
type TaskField = (typeof TASK_FIELDS)[number];

const noTasks = (): Record<TaskField, TaskName[]> => ({
  preFinished: [],
  launched: [],
  speculative: [],
  skipped: [],
  requeued: [],
  killed: [],
});

/** Collects what happens between one `take` and the next, in the recordings' format. */
export class StepRecorder implements Watcher {
  private tasks = noTasks();
  private submitted: (Note & { type: "stageSubmitted" })[] = [];
  private jobsEnded: number[] = [];
  private readonly outputs = new RegisteredOutputs();
  private epochSeen = 0;
  private timerArmed = false;

  constructor(private readonly withOutputs: boolean) {}

  skip(task: TaskName): void {
    this.tasks.skipped.push(task);
  }

  note(note: Note): void {
    if (note.type === "stageSubmitted") this.submitted.push(note);
    else if (note.type === "taskMarked" && note.source === "record") this.tasks.preFinished.push(note);
    else if (note.type === "taskRequeued") this.tasks.requeued.push(note);
    else if (this.withOutputs) this.outputs.note(note);
  }

  commands(commands: readonly Command[], { runs }: Harness): void {
    for (const command of commands) {
      if (command.type === "launch") {
        this.tasks.launched.push(command.task);
        if (command.task.speculative) this.tasks.speculative.push(command.task);
      } else if (command.type === "kill") {
        // A round of offers that failed leaves tasks that no executor has been sent.
        if (runs.of(command.task)) this.tasks.killed.push(command.task);
      } else if (command.type === "setTimer") this.timerArmed ||= command.purpose === "resubmit";
      else if (command.type === "jobEnded") this.jobsEnded.push(command.job);
    }
  }

  take(harness: ScenarioHarness, launches: "inOrder" | "anyOrder" | "sorted" = "inOrder"): StepRecord {
    const record: StepRecord = {};
    if (this.submitted.length > 0) {
      record.submitted = this.submitted
        .sort((a, b) => a.stage - b.stage || a.attempt - b.attempt)
        .map(({ stage, attempt, partitions }) => formatTaskList(stage, attempt, partitions));
    }
    for (const field of TASK_FIELDS) {
      const tasks = this.tasks[field];
      if (tasks.length === 0) continue;
      const keepsOrder = field === "skipped" || (field === "launched" && launches === "inOrder");
      record[field] = formatTasks(keepsOrder ? tasks : tasks.sort(byName));
      if (field === "launched" && launches === "anyOrder") record.anyOrder = true;
    }
    const outputs = this.outputs.take("ranges");
    if (outputs.length > 0) record.outputs = outputs;
    if (harness.scheduler.epoch !== this.epochSeen) record.epoch = harness.scheduler.epoch;
    if (this.timerArmed && harness.awaitsResubmit) record.timer = true;
    if (harness.setup.jobs && this.jobsEnded.length > 0)
      record.jobsEnded = this.jobsEnded.sort((a, b) => a - b);
    if (harness.ended) record.ended = true;

    this.tasks = noTasks();
    this.submitted = [];
    this.jobsEnded = [];
    this.epochSeen = harness.scheduler.epoch;
    this.timerArmed = false;
    return record;
  }
}
