import type { Readable } from "node:stream";
import type { PipeOptions } from "@stagelab/scheduler";
import { type Block, LineSplitter, linesOf } from "./line-splitter.js";
import { PipeError } from "./pipe-error.js";
import { utf8Decoder } from "./utf8.js";

const STDERR_TAIL_LENGTH = 4096;
const STDERR_LINE_LENGTH = 2 ** 20;

export async function* readStdout(
  stdout: Readable,
  command: readonly string[],
  limit: number,
): AsyncGenerator<Block> {
  const decode = utf8Decoder((cause) => new PipeError(command, { kind: "invalidUtf8" }, "", { cause }));
  const splitter = new LineSplitter();
  const tooLong = (line: string): boolean => line.length > limit;

  for await (const bytes of stdout) {
    const text = decode(bytes);
    const couldBeTooLong = splitter.rest.length + text.length > limit;
    const block = splitter.split(text);
    // An unfinished line may end in the CR of a CRLF.
    if (couldBeTooLong && (splitter.rest.length > limit + 1 || linesOf(block).some(tooLong))) {
      throw new PipeError(command, { kind: "lineTooLong", limit });
    }
    if (block !== "") yield block;
  }
  if (tooLong(splitter.rest)) throw new PipeError(command, { kind: "lineTooLong", limit });
  decode();
  if (splitter.rest !== "") yield splitter.flush();
}

/** Reads stderr to its end, whether or not anyone reads stdout, and returns its tail. */
export async function readStderr(stderr: Readable, onLine: PipeOptions["onStderr"]): Promise<string> {
  const splitter = new LineSplitter();
  let tail = "";
  for await (const text of stderr.setEncoding("utf8")) {
    tail = (tail + text).slice(-STDERR_TAIL_LENGTH);
    if (!onLine) continue;
    for (const line of linesOf(splitter.split(text))) await onLine(line);
    if (splitter.rest.length > STDERR_LINE_LENGTH)
      for (const part of linesOf(splitter.flush())) await onLine(part);
  }
  for (const line of linesOf(splitter.flush())) await onLine?.(line);
  return tail;
}
