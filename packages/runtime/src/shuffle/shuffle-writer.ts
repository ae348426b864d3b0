import { inspect } from "node:util";
import type { Key } from "../api/job.js";
import type { PlannedStage } from "../api/plan.js";
import { copyOf } from "../values/copy.js";
import { hashBytes, hashText } from "../values/hash.js";
import { ValueWriter } from "../values/value-writer.js";
import { Combiner } from "./combiner.js";
import type { ShuffleFile } from "./shuffle-file.js";

const SEGMENT_BYTES = 16 * 2 ** 20;
/** A task that has met this many keys writes their combined values and starts afresh. */
const MAX_COMBINED_KEYS = 2 ** 20;

function reducerOf(key: Key, reducers: number): number {
  if (typeof key === "number" && Number.isInteger(key) && key >= 0) return key % reducers;
  return (hashText(String(key)) & 0x7fffffff) % reducers;
}

/** Enough of a wrong value to recognise it by. */
export const glimpse = (value: unknown): string =>
  inspect(value, { depth: 1, maxArrayLength: 4, breakLength: Number.POSITIVE_INFINITY }).slice(0, 120);

/** Sorts one map task's pairs into blocks, and takes their checksum. */
export class ShuffleWriter {
  private readonly widths: readonly number[];
  private readonly blocks: (ValueWriter | undefined)[];
  private readonly combiner: Combiner | undefined;
  /** It follows the order of the pairs, since two readers may match their rows up by position. */
  private checksum = 0;
  private buffered = 0;

  constructor(
    private readonly file: ShuffleFile,
    { definition, widths }: PlannedStage,
  ) {
    this.widths = widths;
    this.blocks = new Array(widths.reduce((sum, width) => sum + width)).fill(undefined);
    const combine = definition.kind === "map" ? definition.combine : undefined;
    this.combiner = combine && new Combiner(combine);
  }

  add(record: readonly [Key, unknown]): void {
    const key = Array.isArray(record) && record.length === 2 ? record[0] : undefined;
    if (typeof key !== "string" && typeof key !== "number") {
      throw new TypeError(
        `a map stage must give [key, value] pairs with string or number keys, not ${glimpse(record)}`,
      );
    }
    const { combiner } = this;
    if (!combiner) this.write(key, record[1]);
    else {
      combiner.add(key, copyOf(record[1]));
      if (combiner.size >= MAX_COMBINED_KEYS) this.writeCombined();
    }
  }

  /** Writes what is left, and returns the checksum of all the pairs. That is never 0, which stands for none. */
  finish(): number {
    this.writeCombined();
    this.writeSegment(true);
    return this.checksum || 1;
  }

  private writeCombined(): void {
    for (const [key, value] of this.combiner?.take() ?? []) this.write(key, value);
  }

  private write(key: Key, value: unknown): void {
    const { widths, blocks } = this;
    for (let index = 0, first = 0; index < widths.length; first += widths[index++] as number) {
      const slot = first + reducerOf(key, widths[index] as number);
      blocks[slot] ??= new ValueWriter();
      const block = blocks[slot];
      const start = block.length;
      block.write(key);
      block.write(value);
      this.checksum = hashBytes(block.view, start, block.length, this.checksum);
      this.buffered += block.length - start;
      if (this.buffered >= SEGMENT_BYTES) this.writeSegment(false);
    }
  }

  private writeSegment(isLast: boolean): void {
    this.file.writeSegment(
      this.blocks.map((block) => block?.finish()),
      isLast,
    );
    this.blocks.fill(undefined);
    this.buffered = 0;
  }
}
