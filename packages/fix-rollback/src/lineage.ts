const NONE: readonly number[] = Object.freeze([]);

class StageRecord {
  /** Of each partition's latest output, lost or not. Absent while all are 0. */
  checksums: Int32Array | undefined = undefined;
  /** The stages whose tasks may have read the present outputs. Most have one, and a set costs more than a record. */
  private reader: StageRecord | undefined = undefined;
  private otherReaders: Set<StageRecord> | undefined = undefined;
  /** The stages that have this one among their readers. */
  private inputs: StageRecord[] = [];
  released = false;

  constructor(
    readonly id: number,
    public partitions: number,
  ) {}

  get isRead(): boolean {
    return this.reader !== undefined || Boolean(this.otherReaders?.size);
  }

  readers(): StageRecord[] {
    return [...(this.reader ? [this.reader] : []), ...(this.otherReaders ?? [])];
  }

  startReading(input: StageRecord): void {
    if (input.reader === this || input.otherReaders?.has(this)) return;
    if (input.isRead) input.otherReaders = (input.otherReaders ?? new Set()).add(this);
    else input.reader = this;
    if (this.inputs.length === 0) this.inputs = [input];
    else this.inputs.push(input);
  }

  /** Returns the inputs that it had. */
  stopReading(): StageRecord[] {
    const { inputs } = this;
    for (const input of inputs) {
      if (input.reader === this) input.reader = undefined;
      else input.otherReaders?.delete(this);
    }
    this.inputs = [];
    return inputs;
  }
}

/** Knows which stages have read which, and so what stops counting when an output is replaced by a different one. */
export class Lineage {
  private readonly stages = new Map<number, StageRecord>();

  /** How many stages it remembers. */
  get size(): number {
    return this.stages.size;
  }

  /** An attempt of the stage starts, whose tasks may read any output of these parents. */
  start(stage: number, partitions: number, parents: readonly number[] = NONE): void {
    const record = this.stages.get(stage) ?? new StageRecord(stage, partitions);
    this.stages.set(stage, record);
    record.released = false;
    if (record.partitions !== partitions) record.checksums = undefined;
    record.partitions = partitions;
    for (const parent of parents) {
      const input = this.stages.get(parent);
      if (input) record.startReading(input);
    }
  }

  /** Whether the partition's latest output has this checksum. */
  matches(stage: number, partition: number, checksum: number): boolean {
    return (this.stages.get(stage)?.checksums?.[partition] ?? 0) === (checksum | 0);
  }

  /** Takes down a new output. If it differs from the one before, returns what `invalidate` does. */
  record(stage: number, partition: number, checksum: number): readonly number[] {
    const record = this.stages.get(stage);
    if (!record || !(partition >= 0 && partition < record.partitions)) {
      throw new RangeError(`no stage ${stage} with a partition ${partition} has started`);
    }
    if ((record.checksums?.[partition] ?? 0) === (checksum | 0)) return NONE;
    record.checksums ??= new Int32Array(record.partitions);
    record.checksums[partition] = checksum;
    return record.isRead ? this.invalidate(stage) : NONE;
  }

  /**
   * Returns the stages that have read this one, at any remove. All that they have done or begun must stop counting.
   * None is returned again until it has started again.
   */
  invalidate(stage: number): readonly number[] {
    const root = this.stages.get(stage);
    if (!root?.isRead) return NONE;
    const stale = new Set(root.readers());
    for (const record of stale) for (const reader of record.readers()) stale.add(reader);
    this.forgetUnused([...stale].flatMap((record) => [record, ...record.stopReading()]));
    return Array.from(stale, ({ id }) => id);
  }

  /** Nothing needs the stage's outputs any more. Its checksums stay while anything derived from them does. */
  release(stage: number): void {
    const record = this.stages.get(stage);
    if (!record) return;
    record.released = true;
    this.forgetUnused([record]);
  }

  private forgetUnused(candidates: StageRecord[]): void {
    for (let record = candidates.pop(); record; record = candidates.pop()) {
      if (!record.released || record.isRead) continue;
      this.stages.delete(record.id);
      for (const input of record.stopReading()) candidates.push(input);
    }
  }
}
