import { formatRanges, type Note } from "@stagelab/scheduler";
import type { Watcher } from "../harness/watcher.js";

/** The executor of a partition's registered output, if it has one. */
type Holder = string | undefined;

class StageOutputs {
  private readonly holders: Holder[] = [];
  /** Each partition at which a registered range starts, or just after one ends, so that `ranges` needs no scan. */
  private readonly edges = new Set<number>();
  /** For each partition that has changed in this step, its holder before the step. */
  readonly before = new Map<number, Holder>();

  set(partition: number, holder: Holder): void {
    const old = this.holders[partition];
    if (!this.before.has(partition)) this.before.set(partition, old);
    this.holders[partition] = holder;
    if ((old === undefined) === (holder === undefined)) return;
    for (const edge of [partition, partition + 1]) if (!this.edges.delete(edge)) this.edges.add(edge);
  }

  /** All registered partitions, such as `1:0-3,7`. Empty if the step did not change which ones are registered. */
  ranges(stage: number): string[] {
    const isSame = ([partition, old]: [number, Holder]) =>
      (old === undefined) === (this.holders[partition] === undefined);
    if ([...this.before].every(isSame)) return [];
    const edges = Array.from(Int32Array.from(this.edges).sort());
    const ranges = edges.flatMap((first, at) => {
      const last = (edges[at + 1] as number) - 1;
      return at % 2 === 1 ? [] : first === last ? first : `${first}-${last}`;
    });
    return [`${stage}:${ranges.join()}`];
  }

  /** What the step changed, a line for each executor. */
  changes(stage: number): string[] {
    const byHolder = new Map<Holder, number[]>();
    for (const partition of Int32Array.from(this.before.keys()).sort()) {
      const holder = this.holders[partition];
      if (holder === this.before.get(partition)) continue;
      if (!byHolder.has(holder)) byHolder.set(holder, []);
      byHolder.get(holder)?.push(partition);
    }
    return Array.from(byHolder, ([holder, partitions]) => {
      const outputs = `${stage}:${formatRanges(partitions)}`;
      return holder === undefined ? `unregistered ${outputs}` : `registered ${outputs} on executor ${holder}`;
    });
  }
}

/** Follows which map outputs are registered, and where. */
export class RegisteredOutputs implements Watcher {
  private readonly stages: StageOutputs[] = [];
  private readonly touched = new Set<number>();

  note(note: Note): void {
    // A success that is discarded as possibly bogus leaves any earlier output as it was.
    if (note.type !== "outputRegistered" && (note.type !== "outputLost" || note.cause === "bogus")) return;
    this.stages[note.stage] ??= new StageOutputs();
    this.stages[note.stage]?.set(note.partition, note.type === "outputLost" ? undefined : note.executor);
    this.touched.add(note.stage);
  }

  /** Describes each stage that has changed since the last call. */
  take(form: "ranges" | "changes"): string[] {
    const touched = [...this.touched].sort((a, b) => a - b);
    this.touched.clear();
    return touched.flatMap((stage) => {
      const outputs = this.stages[stage] as StageOutputs;
      const lines = outputs[form](stage);
      outputs.before.clear();
      return lines;
    });
  }
}
