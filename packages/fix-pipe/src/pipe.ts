import type { Pipe } from "@stagelab/scheduler";
import { checkArguments } from "./check-arguments.js";
import { openInput } from "./input.js";
import { PipeRun } from "./pipe-run.js";
import { batchIterator, forEachLine, LineIterator } from "./readers.js";
import { StdinWriter } from "./stdin-writer.js";

/**
 * Writes each line of `input` to a child process, and reads the lines that it prints.
 * An error from the input or from `onStderr` kills the child and reaches the reader as the same object.
 */
export const pipe: Pipe = (input, command, args = [], options = {}) => {
  checkArguments(input, command, args, options);
  // Takes the input's iterator now: `readline` drops the lines that come before anyone has asked for one.
  const run = new PipeRun(new StdinWriter(openInput(input, options.chunks === true)), command, args, options);
  let taken = false;
  const take = (): PipeRun => {
    if (taken) throw new TypeError("a pipe's output can be read only once");
    taken = true;
    return run;
  };
  return {
    batches: () => batchIterator(take()),
    forEachLine: async (onLine) => forEachLine(take(), onLine),
    [Symbol.asyncIterator]: () => new LineIterator(take()),
  };
};
