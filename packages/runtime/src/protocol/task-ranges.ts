import type { TaskBatch } from "@stagelab/scheduler";

/** A task, and `count - 1` more whose partitions and copies count up from it. Most batches are one range. */
export interface TaskRange {
  readonly stage: number;
  readonly attempt: number;
  readonly taskSet: number;
  readonly partition: number;
  readonly copy: number;
  count: number;
}

export function rangesOf({ size, stage, attempt, taskSet, partition, copy }: TaskBatch): TaskRange[] {
  const ranges: TaskRange[] = [];
  for (let row = 0; row < size; ) {
    const range = {
      stage: stage[row],
      attempt: attempt[row],
      taskSet: taskSet[row],
      partition: partition[row],
      copy: copy[row],
      count: 1,
    } as TaskRange;
    while (
      ++row < size &&
      taskSet[row] === range.taskSet &&
      partition[row] === range.partition + range.count &&
      copy[row] === range.copy + range.count
    )
      range.count++;
    ranges.push(range);
  }
  return ranges;
}
