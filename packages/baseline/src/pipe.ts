import { spawn } from "node:child_process";
import type { Writable } from "node:stream";
import type { Pipe } from "@stagelab/scheduler";

const BUFFER_LENGTH = 8192;

/** The stdin writer thread. It has no `catch` and no `finally`: if the input throws, stdin stays open. */
async function writeInput(input: Parameters<Pipe>[0], stdin: Writable): Promise<void> {
  let buffer = "";
  for await (const line of input) {
    buffer += `${line}\n`;
    if (buffer.length < BUFFER_LENGTH) continue;
    await new Promise((written) => stdin.write(buffer, written));
    buffer = "";
  }
  stdin.end(buffer);
}

async function writeChunks(input: Parameters<Pipe>[0], stdin: Writable): Promise<void> {
  for await (const chunk of input) await new Promise((written) => stdin.write(chunk, written));
  stdin.end();
}

/** The stderr reader thread, as unguarded as the writer. */
async function readStderr(text: AsyncIterable<string>, onLine?: (line: string) => unknown): Promise<void> {
  for await (const lines of splitLines(text)) for (const line of lines) await onLine?.(line);
}

async function* splitLines(text: AsyncIterable<string>): AsyncGenerator<string[]> {
  let rest = "";
  for await (const chunk of text) {
    const lines = (rest + chunk).split(/\r?\n/);
    rest = lines.pop() as string;
    if (lines.length > 0) yield lines;
  }
  if (rest) yield [rest];
}

/** `PipedRDD` before SPARK-13793. Nobody waits for its two threads, so their errors are unhandled rejections. */
export const unguardedPipe: Pipe = (input, command, args = [], options = {}) => {
  const { cwd, env, signal, onStderr, successCodes = [0] } = options;
  async function* batches(): AsyncGenerator<string[]> {
    const child = spawn(command, args, {
      cwd,
      env: { ...process.env, ...env },
      signal,
      killSignal: "SIGKILL",
    });
    const ended = new Promise((resolve) => child.on("error", resolve).on("close", resolve));
    // Java's PrintWriter swallows write errors.
    child.stdin.on("error", () => {});
    void (options.chunks ? writeChunks : writeInput)(input, child.stdin);
    void readStderr(child.stderr.setEncoding("utf8"), onStderr);
    yield* splitLines(child.stdout.setEncoding("utf8"));
    const status = await ended;
    signal?.throwIfAborted();
    if (status instanceof Error) throw status;
    if (!successCodes.includes(status as number))
      throw new Error(`Subprocess exited with status ${status ?? child.signalCode}`);
  }
  return {
    batches,
    async forEachLine(onLine) {
      for await (const lines of batches()) for (const line of lines) await onLine(line);
    },
    async *[Symbol.asyncIterator]() {
      for await (const lines of batches()) yield* lines;
    },
  };
};
