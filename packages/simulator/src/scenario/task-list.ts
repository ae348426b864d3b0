import { formatRanges } from "@stagelab/scheduler";

export interface TaskName {
  readonly stage: number;
  readonly attempt: number;
  readonly partition: number;
}

/** `"1.1:158-265,423"`, with its ranges not yet expanded. */
export interface TaskList {
  readonly stage: number;
  readonly attempt: number;
  readonly ranges: readonly (readonly [first: number, last: number])[];
}

export const TASK_LIST_PATTERN = /^\s*\d+\.\d+\s*:[\d\s,-]+$/;
const RANGE = /^\s*(\d+)\s*(?:-\s*(\d+)\s*)?$/;

/** A malformed range, such as `1-2-3`, comes out as `[NaN, NaN]`. */
export function parseTaskList(text: string): TaskList {
  const [stage, attempt, partitions = ""] = text.split(/[.:]/);
  const ranges = (partitions === "" ? [] : partitions.split(",")).map((range) => {
    const [, first, last = first] = RANGE.exec(range) ?? [];
    return [Number(first), Number(last)] as const;
  });
  return { stage: Number(stage), attempt: Number(attempt), ranges };
}

export function* tasksOf(text: string): Generator<TaskName> {
  const { stage, attempt, ranges } = parseTaskList(text);
  for (const [first, last] of ranges) {
    for (let partition = first; partition <= last; partition++) yield { stage, attempt, partition };
  }
}

export function formatTaskList(stage: number, attempt: number, partitions: ArrayLike<number>): string {
  return `${stage}.${attempt}:${formatRanges(partitions)}`;
}

export function formatTask({ stage, attempt, partition }: TaskName): string {
  return `${stage}.${attempt}:${partition}`;
}

/** Formats tasks in order as lists like `1.0:0-3`, starting a new list wherever the stage or the attempt changes. */
export function formatTasks(tasks: readonly TaskName[]): string[] {
  const lists: string[] = [];
  let partitions: number[] = [];
  tasks.forEach(({ stage, attempt, partition }, index) => {
    partitions.push(partition);
    const next = tasks[index + 1];
    if (next?.stage === stage && next.attempt === attempt) return;
    lists.push(formatTaskList(stage, attempt, partitions));
    partitions = [];
  });
  return lists;
}

export function byName(a: TaskName, b: TaskName): number {
  return a.stage - b.stage || a.attempt - b.attempt || a.partition - b.partition;
}
