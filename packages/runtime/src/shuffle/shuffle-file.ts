import { closeSync, mkdirSync, openSync, readSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { crc32 } from "node:zlib";

// A map task writes one file: a segment each time its buffers fill. A segment is an index with an entry for each
// reducer, then each reducer's block. An entry is four 32-bit words: the block's offset in the segment, its
// length, the segment's length (0 in the last segment), and a checksum.
const ENTRY_BYTES = 16;

export const executorDirectory = (scratch: string, executor: string | number): string =>
  `${scratch}/executor-${executor}`;

/** What the files of a partition's runs on one executor have in common. */
export const outputStem = (
  scratch: string,
  executor: string | number,
  stage: number,
  partition: number,
): string => `${executorDirectory(scratch, executor)}/${stage}-${partition}`;

/** Each run has a name of its own, so a task reads the run that it was told of, whatever has run since. */
export const runPath = (stem: string, taskSet: number, copy: number): string =>
  `${stem}-${taskSet}-${copy}.shuffle`;

/** The seed covers the link to the next segment, and makes an entry of zeros invalid. */
const checksum = (block: Buffer | undefined, link: number): number =>
  block ? crc32(block, link + 1) : link + 1;

export class ShuffleFile {
  /** Why a write failed, which tells the scratch disk's errors from the task's own. */
  writeError: Error | undefined = undefined;
  private readonly temporary: string;
  private fd: number | undefined = undefined;

  constructor(stem: string) {
    this.temporary = `${stem}.shuffle.tmp`;
  }

  writeSegment(blocks: readonly (Buffer | undefined)[], isLast: boolean): void {
    let offset = blocks.length * ENTRY_BYTES;
    const segment = Buffer.allocUnsafe(blocks.reduce((size, block) => size + (block?.length ?? 0), offset));
    const link = isLast ? 0 : segment.length;
    let at = 0;
    for (const block of blocks) {
      at = segment.writeUInt32LE(offset, at);
      at = segment.writeUInt32LE(block?.length ?? 0, at);
      at = segment.writeUInt32LE(link, at);
      at = segment.writeUInt32LE(checksum(block, link), at);
      if (block) segment.set(block, offset);
      offset += block?.length ?? 0;
    }
    try {
      if (this.fd === undefined) mkdirSync(dirname(this.temporary), { recursive: true, mode: 0o700 });
      this.fd ??= openSync(this.temporary, "w");
      writeFileSync(this.fd, segment);
    } catch (error) {
      this.writeError = error as Error;
      throw error;
    }
  }

  /** Gives the file its name, so that no reader ever sees part of one. */
  commit(path: string): void {
    renameSync(this.temporary, path);
    this.close();
  }

  discard(): void {
    this.close();
    rmSync(this.temporary, { force: true });
  }

  private close(): void {
    if (this.fd !== undefined) closeSync(this.fd);
    this.fd = undefined;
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
