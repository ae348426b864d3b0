import type { Pipe, PipeOptions } from "@stagelab/scheduler";
import { LineIterator } from "./line-iterator.js";
import { PipeError } from "./pipe-error.js";
import { ProcessGroup } from "./process-group.js";
import { readStderr, readStdout } from "./read-output.js";
import { StdinWriter } from "./stdin-writer.js";

const MAX_LINE_LENGTH = 2 ** 26;

/** The first error of any party. It is boxed, since `undefined` can be thrown. */
interface Outcome {
  failure?: { readonly error: unknown };
}

async function* run(
  writer: StdinWriter,
  command: string,
  args: readonly string[],
  options: PipeOptions,
  outcome: Outcome,
): AsyncGenerator<string[], void> {
  const { signal, onStderr, maxLineLength = MAX_LINE_LENGTH } = options;
  let group: ProcessGroup;
  try {
    signal?.throwIfAborted();
    group = await ProcessGroup.start(command, args, options);
  } catch (error) {
    await writer.close()?.catch(() => {});
    throw error;
  }
  const { stdin, stdout, stderr } = group.child;
  let interrupt = (): void => {};
  const interrupted = new Promise<void>((resolve) => {
    interrupt = resolve;
  });
  // Destroying the group wakes a reader that waits on stdout.
  const fail = (error: unknown): void => {
    outcome.failure ??= { error };
    void group.destroy();
    interrupt();
  };
  const abort = (): void => fail(signal?.reason);
  signal?.addEventListener("abort", abort);

  try {
    signal?.throwIfAborted();
    const stderrTail = readStderr(stderr, onStderr).catch(fail);
    writer.run(stdin).catch(fail);
    for await (const lines of readStdout(stdout, [command, ...args], maxLineLength)) {
      if (outcome.failure) break;
      yield lines;
    }
    const ended = await Promise.race([interrupted, Promise.all([stderrTail, group.exited])]);
    if (group.failure) throw new PipeError([command, ...args], group.failure, ended?.[0] ?? "");
  } catch (error) {
    fail(error);
  } finally {
    signal?.removeEventListener("abort", abort);
    await Promise.all([group.destroy(), writer.close()?.catch(fail)]);
  }
  if (outcome.failure) throw outcome.failure.error;
}

function checkArguments(input: unknown, args: unknown, { maxLineLength = 1 }: PipeOptions): void {
  // A string is iterable too, and would go one character to a line.
  if (typeof input !== "object" || !input || !(Symbol.iterator in input || Symbol.asyncIterator in input)) {
    throw new TypeError("a pipe's input must be an array or another iterable of lines");
  }
  if (!Array.isArray(args)) throw new TypeError("a pipe's arguments must be an array; options come fourth");
  if (!Number.isInteger(maxLineLength) || maxLineLength < 1) {
    throw new RangeError(`maxLineLength must be a whole number of 1 or more, not ${maxLineLength}`);
  }
}

/**
 * Writes each line of `input` to a child process, and reads the lines that it prints.
 * An error from the input or from `onStderr` kills the child and reaches the reader as the same object.
 */
export const pipe: Pipe = (input, command, args = [], options = {}) => {
  checkArguments(input, args, options);
  const outcome: Outcome = {};
  // Takes the input's iterator now: `readline` drops the lines that come before anyone has asked for one.
  const writer = new StdinWriter(input);
  let taken = false;
  const batches = (): AsyncGenerator<string[], void> => {
    if (taken) throw new TypeError("a pipe's output can be read only once");
    taken = true;
    return run(writer, command, args, options, outcome);
  };
  return {
    batches,
    [Symbol.asyncIterator]: () => new LineIterator(batches(), () => outcome.failure !== undefined),
  };
};
