import { closeSync, openSync, readSync } from "node:fs";

/** Reads a UTF-8 file. It counts bytes as it reads, because a pipe or a device has no size to check in advance. */
export function readText(path: string, limitBytes: number): string {
  const chunks: Buffer[] = [];
  const file = openSync(path, "r");
  try {
    const buffer = Buffer.allocUnsafe(2 ** 16);
    for (let length = 0; length <= limitBytes; ) {
      const read = readSync(file, buffer);
      if (read === 0) return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
      chunks.push(Buffer.from(buffer.subarray(0, read)));
      length += read;
    }
    throw new Error(`the file is over the limit of ${limitBytes / 2 ** 20} MiB`);
  } finally {
    closeSync(file);
  }
}
