import { formatRanges, type Note } from "@stagelab/scheduler";
import type { Watcher } from "@stagelab/simulator";

/** The executor of a partition's registered output, if it has one. */
type Holder = string | undefined;

interface StageOutputs {
  readonly holders: Holder[];
  /** The holder that each partition touched since the last `take` had then. */
  readonly before: Map<number, Holder>;
}

/**
 * Says what each step changed in the registered map outputs. A result's `outputs` would list them all at every
 * step, and without their executors.
 */
export class OutputChanges implements Watcher {
  private readonly stages = new Map<number, StageOutputs>();
  private readonly touched = new Set<number>();

  note(note: Note): void {
    if (note.type === "outputRegistered") this.set(note, note.executor);
    // A discarded success leaves any earlier output as it was.
    else if (note.type === "outputLost" && note.cause !== "bogus") this.set(note, undefined);
  }

  /** The changes since the last call, a line for each stage and executor. */
  take(): string[] {
    const lines = [...this.touched].sort((a, b) => a - b).flatMap((stage) => this.changesOf(stage));
    this.touched.clear();
    return lines;
  }

  private set({ stage, partition }: { stage: number; partition: number }, holder: Holder): void {
    const outputs = this.stages.get(stage) ?? { holders: [], before: new Map() };
    this.stages.set(stage, outputs);
    this.touched.add(stage);
    if (!outputs.before.has(partition)) outputs.before.set(partition, outputs.holders[partition]);
    outputs.holders[partition] = holder;
  }

  private changesOf(stage: number): string[] {
    const { holders, before } = this.stages.get(stage) as StageOutputs;
    const byHolder = new Map<Holder, number[]>();
    for (const partition of Int32Array.from(before.keys()).sort()) {
      const holder = holders[partition];
      if (holder === before.get(partition)) continue;
      const partitions = byHolder.get(holder) ?? [];
      byHolder.set(holder, partitions);
      partitions.push(partition);
    }
    before.clear();
    return [...byHolder].map(([holder, partitions]) => {
      const outputs = `${stage}:${formatRanges(partitions)}`;
      return holder === undefined ? `unregistered ${outputs}` : `registered ${outputs} on executor ${holder}`;
    });
  }
}
