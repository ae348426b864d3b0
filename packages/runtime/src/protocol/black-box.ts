import { closeSync, fstatSync, openSync, readSync, unlinkSync, writeSync } from "node:fs";
import { BLACK_BOX_FD } from "./messages.js";
import { type PackedError, packError, unpackError } from "./packed-error.js";

// A file that the driver and one executor both hold open, and the driver reads after the executor's death.
// It holds the count of task numbers used, as of the last traced task, then any uncaught error as JSON.
const count = new Int32Array(1);

export interface Crash {
  readonly error: Error;
  /** The error is that of a promise that nothing awaited. */
  readonly isRejection: boolean;
}

export function recordStart(task: number): void {
  count[0] = task + 1;
  writeSync(BLACK_BOX_FD, count, 0, count.byteLength, 0);
}

export function recordCrash(error: unknown, isRejection: boolean): void {
  writeSync(BLACK_BOX_FD, JSON.stringify([packError(error), isRejection]), count.byteLength);
}

export function createBlackBox(path: string): number {
  const fd = openSync(path, "wx+");
  try {
    unlinkSync(path);
    writeSync(fd, new Int32Array(1));
    return fd;
  } catch (error) {
    closeSync(fd);
    throw error;
  }
}

/** Closes the file. `lastStarted` is -1 if no task ever started. */
export function recoverBlackBox(fd: number): { lastStarted: number; crash: Crash | undefined } {
  const bytes = Buffer.alloc(fstatSync(fd).size);
  readSync(fd, bytes, 0, bytes.length, 0);
  closeSync(fd);
  const lastStarted = (new Int32Array(bytes.buffer, 0, 1)[0] as number) - 1;
  try {
    const [error, isRejection]: [PackedError, boolean] = JSON.parse(bytes.toString("utf8", count.byteLength));
    return { lastStarted, crash: { error: unpackError(error), isRejection } };
  } catch {
    // It died without a word, or in the middle of one.
    return { lastStarted, crash: undefined };
  }
}
