import { writeSync } from "node:fs";
import { printable } from "../terminal.js";

const STDOUT = 1;
const CHUNK_LENGTH = 65_536;
const RETRY_MS = 1;

/**
 * Prints lines from code that never yields. `process.stdout` would keep in memory all that a pipe has yet to take,
 * so this waits for the reader.
 */
export class StreamedLog {
  private chunk = "";
  private readonly sleeper = new Int32Array(new SharedArrayBuffer(4));

  /** `onClosed` is called when a reader such as `head` has gone. */
  constructor(private readonly onClosed: () => void) {}

  readonly write = (line: string): void => {
    this.chunk += `${line}\n`;
    if (this.chunk.length >= CHUNK_LENGTH) this.flush();
  };

  flush(): void {
    let bytes = Buffer.from(printable(this.chunk));
    this.chunk = "";
    while (bytes.length > 0) {
      try {
        bytes = bytes.subarray(writeSync(STDOUT, bytes));
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code === "EAGAIN") Atomics.wait(this.sleeper, 0, 0, RETRY_MS);
        else if (code === "EPIPE") break;
        else throw error;
      }
    }
    if (bytes.length > 0) this.onClosed();
  }
}
