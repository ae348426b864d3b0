// A stream that is piped into a file may wait on a timer or the network between its writes, and is under way all the same.
import { WriteStream } from "node:fs";
import { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 10;
const STALL_MS = 10_000;

/** Each open file stream, with what was last piped into it. */
const sources = new Map<WriteStream, unknown>();

export function watchFileCopies(): void {
  const { emit } = WriteStream.prototype;
  WriteStream.prototype.emit = function (event: string | symbol, ...args: unknown[]) {
    if (event === "pipe") sources.set(this, args[0]);
    else if (event === "open") sources.set(this, sources.get(this));
    else if (event === "close") sources.delete(this);
    return emit.call(this, event, ...args);
  };
}

/** `pipe` and `pipeline` both listen for that. */
const isFed = (stream: Writable): boolean => stream.listenerCount("finish") > 0;

/** A log has no end to wait for: it is written by hand, perhaps through another stream, or by a child or a socket. */
function copies(): WriteStream[] {
  return [...sources]
    .filter(
      ([file, source]) =>
        !file.writableFinished && isFed(file) && (!(source instanceof Writable) || isFed(source)),
    )
    .map(([file]) => file);
}

/** Its timers do not keep the process alive, so it never settles if the copies cannot go on. */
export async function fileCopiesDone(): Promise<void> {
  let written = -1;
  let stalledMs = 0;
  for (let files = copies(); files.length > 0; files = copies()) {
    const total = files.reduce((sum, file) => sum + file.bytesWritten, 0);
    stalledMs = total === written ? stalledMs + POLL_MS : 0;
    written = total;
    if (stalledMs > STALL_MS) {
      throw new Error(
        `the stream into ${files[0]?.path} has not ended, and wrote nothing for ${STALL_MS} ms; end it, or await it`,
      );
    }
    await sleep(POLL_MS, undefined, { ref: false });
  }
}
