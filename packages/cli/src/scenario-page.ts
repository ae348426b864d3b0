import {
  type Block,
  type Section,
  type TaskOutcome,
  type Timeline,
  TimelineRecorder,
} from "@stagelab/report";
import type { Command, SchedulerEvent, Task, Variant } from "@stagelab/scheduler";
import { playScenario, type Scenario, type Watcher } from "@stagelab/simulator";
import { describeOutcome, type Run, sideBySide } from "./scenario-text.js";

const PAGE_WIDTH = 120;

/** A scenario has no clock, so each step takes one unit of time, as does each round of the drain. */
class StepTimeline implements Watcher {
  readonly recorder = new TimelineRecorder();
  time = 0;
  draining = false;
  private lastEvent: SchedulerEvent["type"] | undefined = undefined;
  /** The row of each running task, by executor. */
  private readonly rows = new Map<string, Map<Task, number>>();

  event(event: SchedulerEvent): void {
    if (this.draining && event.type === "taskEnded" && this.lastEvent !== "taskEnded") this.time++;
    this.lastEvent = event.type;
    if (event.type === "executorAdded") {
      this.recorder.executor(event.executor);
      this.rows.set(event.executor, new Map());
    } else if (event.type === "executorLost") {
      for (const task of this.rows.get(event.executor)?.keys() ?? []) this.end(task, "lost");
      this.recorder.mark("executorLost", this.time, `executor ${event.executor} lost`, event.executor);
    } else if (event.type === "taskEnded") this.end(event.task, event.end.kind);
  }

  commands(commands: readonly Command[]): void {
    for (const command of commands) {
      if (command.type === "launch")
        this.rows
          .get(command.task.executor)
          ?.set(command.task, this.recorder.launched(command.task, this.time));
      else if (command.type === "setTimer") this.recorder.mark("fetchFailure", this.time, "fetch failure");
    }
  }

  private end(task: Task, outcome: TaskOutcome): void {
    const rows = this.rows.get(task.executor);
    this.recorder.ended(rows?.get(task) as number, outcome, this.time);
    rows?.delete(task);
  }
}

function play(scenario: Scenario, name: string, variant: Variant): { run: Run; timeline: Timeline } {
  const watcher = new StepTimeline();
  const beforeStep = (index: number): void => {
    watcher.time = index + 1;
    watcher.draining = index === scenario.steps.length;
  };
  const playback = playScenario(scenario, variant, { outputs: false, watcher, beforeStep });
  const label = playback.violation?.explanation.split("\n")[0] ?? "";
  const timeline = watcher.recorder.finish({
    title: name,
    summary: describeOutcome(playback.result.outcome),
    unit: "steps",
    end: watcher.time,
    hang: playback.result.outcome.kind === "hung" ? { since: watcher.time, label } : undefined,
  });
  return { run: { variant: name, ...playback }, timeline };
}

export function scenarioSection(scenario: Scenario, variants: ReadonlyMap<string, Variant>): Section {
  const played = [...variants].map(([name, variant]) => play(scenario, name, variant));
  const runs = played.map(({ run }) => run);
  const blocks: Block[] = [
    { kind: "timelines", timelines: played.map(({ timeline }) => timeline) },
    { kind: "preformatted", text: sideBySide(scenario, runs, PAGE_WIDTH) },
  ];
  return { heading: scenario.name, blocks };
}
