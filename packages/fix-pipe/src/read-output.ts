import type { Readable } from "node:stream";
import type { PipeOptions } from "@stagelab/scheduler";
import { LineSplitter } from "./line-splitter.js";
import { PipeError } from "./pipe-error.js";

const STDERR_TAIL_LENGTH = 4096;
const STDERR_LINE_LENGTH = 2 ** 20;

export async function* readStdout(
  stdout: Readable,
  command: readonly string[],
  limit: number,
): AsyncGenerator<string[]> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const splitter = new LineSplitter();
  const decode = (bytes?: Uint8Array): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch (cause) {
      throw new PipeError(command, { kind: "invalidUtf8" }, "", { cause });
    }
  };
  const tooLong = (line: string): boolean => line.length > limit;

  for await (const bytes of stdout) {
    const text = decode(bytes);
    const couldBeTooLong = splitter.rest.length + text.length > limit;
    const lines = splitter.split(text);
    // An unfinished line may end in the CR of a CRLF.
    if (couldBeTooLong && (splitter.rest.length > limit + 1 || lines.some(tooLong))) {
      throw new PipeError(command, { kind: "lineTooLong", limit });
    }
    if (lines.length > 0) yield lines;
  }
  if (tooLong(splitter.rest)) throw new PipeError(command, { kind: "lineTooLong", limit });
  // Throws if the output ends inside a character.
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
    for (const line of splitter.split(text)) await onLine(line);
    if (splitter.rest.length > STDERR_LINE_LENGTH) for (const part of splitter.flush()) await onLine(part);
  }
  for (const line of splitter.flush()) await onLine?.(line);
  return tail;
}
