import { assignLanes } from "./lanes.js";
import { TASK_OUTCOMES, type TaskOutcome, type Timeline } from "./timeline.js";

/** The tasks of one stage attempt that had one outcome. */
export interface TaskGroup {
  readonly stage: number;
  readonly attempt: number;
  readonly outcome: TaskOutcome;
  count: number;
}

/** A timeline as the page's script receives it: laid out in lanes, and shaped to compress well. */
export interface Drawing extends Omit<Timeline, "tasks"> {
  /** Every executor's row has this many, so that a task is as high in one row as in another. */
  readonly lanes: number;
  readonly groups: readonly TaskGroup[];
  readonly tasks: Record<"executor" | "lane" | "group" | "partition" | "start" | "duration", number[]>;
}

const rounded = (time: number) => Math.round(time * 100) / 100;

export function toDrawing(timeline: Timeline): Drawing {
  const { executor, stage, attempt, partition, start, outcome } = timeline.tasks;
  const outcomeOf = (task: number) => TASK_OUTCOMES[outcome[task] as number] as TaskOutcome;
  const end = Float64Array.from(start, (started, task) =>
    Math.max(started, outcomeOf(task) === "running" ? timeline.end : (timeline.tasks.end[task] as number)),
  );
  const { order, lane, most } = assignLanes({ executor, start, end });

  const groups: TaskGroup[] = [];
  const groupIndexes = new Map<string, number>();
  const tasks: Drawing["tasks"] = {
    executor: [],
    lane: [],
    group: [],
    partition: [],
    start: [],
    duration: [],
  };
  for (const task of order) {
    const key = `${stage[task]}.${attempt[task]} ${outcome[task]}`;
    let group = groupIndexes.get(key);
    if (group === undefined) {
      group = groups.length;
      groupIndexes.set(key, group);
      groups.push({
        stage: stage[task] as number,
        attempt: attempt[task] as number,
        outcome: outcomeOf(task),
        count: 0,
      });
    }
    (groups[group] as TaskGroup).count++;
    tasks.group.push(group);
    tasks.executor.push(executor[task] as number);
    tasks.lane.push(lane[task] as number);
    tasks.partition.push(partition[task] as number);
    tasks.start.push(rounded(start[task] as number));
    tasks.duration.push(rounded((end[task] as number) - (start[task] as number)));
  }
  return { ...timeline, lanes: most, groups, tasks };
}
