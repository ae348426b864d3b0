import { closeSync, mkdirSync, openSync, readSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { inspect } from "node:util";
import { crc32 } from "node:zlib";
import type { Key } from "./job.js";
import { ValueWriter } from "./value-codec.js";

// A map task writes one file: a segment each time its buffers fill. A segment is an index with an entry for each
// reducer, then each reducer's block. An entry is four 32-bit words: the block's offset in the segment, its
// length, the segment's length (0 in the last segment), and a checksum.
const ENTRY_BYTES = 16;
const SEGMENT_BYTES = 16 * 2 ** 20;

export const executorDirectory = (scratch: string, executor: string | number): string =>
  `${scratch}/executor-${executor}`;

export const shufflePath = (
  scratch: string,
  executor: string | number,
  stage: number,
  partition: number,
): string => `${executorDirectory(scratch, executor)}/${stage}-${partition}.shuffle`;

/** The seed covers the link to the next segment, and makes an entry of zeros invalid. */
const checksum = (block: Buffer | undefined, link: number): number =>
  block ? crc32(block, link + 1) : link + 1;

/** FNV-1a, mixed at the end because its low bits follow the low bits of the characters. */
function reducerOf(key: Key, reducers: number): number {
  if (typeof key === "number" && Number.isInteger(key) && key >= 0) return key % reducers;
  const text = String(key);
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return ((hash ^ (hash >>> 15)) & 0x7fffffff) % reducers;
}

/** Enough of a wrong value to recognise it by. */
export const glimpse = (value: unknown): string =>
  inspect(value, { depth: 1, maxArrayLength: 4, breakLength: Number.POSITIVE_INFINITY }).slice(0, 120);

export class ShuffleWriter {
  /** Why a write failed, which tells the scratch disk's errors from the task's own. */
  writeError: Error | undefined = undefined;
  private readonly blocks: (ValueWriter | undefined)[];
  private buffered = 0;
  private fd: number | undefined = undefined;

  constructor(
    private readonly path: string,
    private readonly reducers: number,
  ) {
    this.blocks = new Array(reducers);
  }

  add(record: readonly [Key, unknown]): void {
    const key = Array.isArray(record) && record.length === 2 ? record[0] : undefined;
    if (typeof key !== "string" && typeof key !== "number") {
      throw new TypeError(
        `a map stage must give [key, value] pairs with string or number keys, not ${glimpse(record)}`,
      );
    }
    const reducer = reducerOf(key, this.reducers);
    this.blocks[reducer] ??= new ValueWriter();
    const block = this.blocks[reducer];
    const before = block.length;
    block.write(key);
    block.write(record[1]);
    this.buffered += block.length - before;
    if (this.buffered >= SEGMENT_BYTES) this.writeSegment(false);
  }

  /** Gives the file its name, so that no reader ever sees part of one. */
  commit(): void {
    this.writeSegment(true);
    renameSync(`${this.path}.tmp`, this.path);
    this.close();
  }

  discard(): void {
    this.close();
    rmSync(`${this.path}.tmp`, { force: true });
  }

  private close(): void {
    if (this.fd !== undefined) closeSync(this.fd);
    this.fd = undefined;
  }

  private writeSegment(isLast: boolean): void {
    let offset = this.reducers * ENTRY_BYTES;
    const segment = Buffer.allocUnsafe(offset + this.buffered);
    const link = isLast ? 0 : segment.length;
    for (let reducer = 0, at = 0; reducer < this.reducers; reducer++) {
      const block = this.blocks[reducer]?.bytes;
      at = segment.writeUInt32LE(offset, at);
      at = segment.writeUInt32LE(block?.length ?? 0, at);
      at = segment.writeUInt32LE(link, at);
      at = segment.writeUInt32LE(checksum(block, link), at);
      if (block) segment.set(block, offset);
      offset += block?.length ?? 0;
    }
    this.blocks.fill(undefined);
    this.buffered = 0;
    try {
      if (this.fd === undefined) mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      this.fd ??= openSync(`${this.path}.tmp`, "w");
      writeFileSync(this.fd, segment);
    } catch (error) {
      this.writeError = error as Error;
      throw error;
    }
  }
}

function readExactly(fd: number, length: number, position: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  if (readSync(fd, bytes, 0, length, position) < length) throw new Error("the file is cut short");
  return bytes;
}

/** One reducer's blocks. Throws if the file is missing, or if a part that it needs is cut or damaged. */
export function* readBlocks(path: string, reducer: number): Generator<Buffer> {
  const fd = openSync(path, "r");
  try {
    for (let segment = 0, link = -1; link !== 0; segment += link) {
      const entry = readExactly(fd, ENTRY_BYTES, segment + reducer * ENTRY_BYTES);
      const length = entry.readUInt32LE(4);
      const block = length > 0 ? readExactly(fd, length, segment + entry.readUInt32LE(0)) : undefined;
      link = entry.readUInt32LE(8);
      if (checksum(block, link) !== entry.readUInt32LE(12)) throw new Error("the file is damaged");
      if (block) yield block;
    }
  } finally {
    closeSync(fd);
  }
}
