import { type Marker, TASK_OUTCOMES, type TaskOutcome, type Timeline } from "./timeline.js";

interface LaunchedTask {
  readonly executor: string;
  readonly stage: number;
  readonly attempt: number;
  readonly partition: number;
}

const RUNNING = TASK_OUTCOMES.indexOf("running");

/** Collects a timeline's columns from events. The result is plain data, so it can cross a process boundary. */
export class TimelineRecorder {
  private readonly executors = new Map<string, number>();
  private readonly markers: Marker[] = [];
  private readonly tasks: Record<keyof Timeline["tasks"], number[]> = {
    executor: [],
    stage: [],
    attempt: [],
    partition: [],
    start: [],
    end: [],
    outcome: [],
  };

  /** Executors are drawn in order of first mention. Call this to show one that may never run a task. */
  executor(name: string): number {
    const index = this.executors.get(name) ?? this.executors.size;
    this.executors.set(name, index);
    return index;
  }

  /** Returns the row to give to `ended`. Until then the task counts as running. */
  launched(task: LaunchedTask, time: number): number {
    const { tasks } = this;
    tasks.executor.push(this.executor(task.executor));
    tasks.stage.push(task.stage);
    tasks.attempt.push(task.attempt);
    tasks.partition.push(task.partition);
    tasks.start.push(time);
    tasks.end.push(time);
    return tasks.outcome.push(RUNNING) - 1;
  }

  ended(row: number, outcome: TaskOutcome, time: number): void {
    this.tasks.end[row] = time;
    this.tasks.outcome[row] = TASK_OUTCOMES.indexOf(outcome);
  }

  mark(kind: Marker["kind"], time: number, label: string, executor?: string): void {
    this.markers.push({
      kind,
      time,
      label,
      executor: executor === undefined ? undefined : this.executor(executor),
    });
  }

  finish(rest: Omit<Timeline, "executors" | "tasks" | "markers">): Timeline {
    return { ...rest, executors: [...this.executors.keys()], tasks: this.tasks, markers: this.markers };
  }
}
