import { inspect } from "node:util";
import type { PipeOptions } from "@stagelab/scheduler";

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
/** Anything else would reach the child as "undefined" or "[object Object]". */
const isWord = (value: unknown): boolean => typeof value === "string" || Number.isFinite(value);
const isExitCode = (value: unknown): boolean => typeof value === "number" && (value & 0xff) === value;

type Rule = readonly [what: string, holds: (value: unknown) => boolean];

const OPTIONS: Readonly<Record<keyof PipeOptions, Rule>> = {
  chunks: ["true or false", (value) => typeof value === "boolean"],
  cwd: ["a path", (value) => (typeof value === "string" && value !== "") || value instanceof URL],
  env: [
    "an object of strings",
    (value) =>
      isObject(value) &&
      !(Symbol.iterator in value) &&
      Object.values(value).every((word) => word === undefined || isWord(word)),
  ],
  signal: ["an AbortSignal", (value) => isObject(value) && "throwIfAborted" in value],
  onStderr: ["a function", (value) => typeof value === "function"],
  maxLineLength: ["a number", (value) => typeof value === "number"],
  successCodes: [
    "an array of exit codes, such as [0, 1]",
    (value) => Array.isArray(value) && value.length > 0 && value.every(isExitCode),
  ],
};

function checkOptions(options: unknown): void {
  if (!isObject(options) || Array.isArray(options)) throw new TypeError("a pipe's options must be an object");
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(OPTIONS, name)) {
      throw new TypeError(
        `${JSON.stringify(name)} is not an option of a pipe. These are: ${Object.keys(OPTIONS).join(", ")}`,
      );
    }
    const [what, holds] = OPTIONS[name as keyof PipeOptions];
    // The value is not shown, since an environment may hold secrets.
    if (value !== undefined && !holds(value)) throw new TypeError(`a pipe's ${name} must be ${what}`);
  }
  const { maxLineLength = 1 } = options as PipeOptions;
  if (!Number.isInteger(maxLineLength) || maxLineLength < 1) {
    throw new RangeError(`maxLineLength must be a whole number of 1 or more, not ${maxLineLength}`);
  }
}

export function checkArguments(input: unknown, command: unknown, args: unknown, options: unknown): void {
  // A string is iterable too, and would go one character to a line.
  if (!isObject(input) || !(Symbol.iterator in input || Symbol.asyncIterator in input)) {
    throw new TypeError("a pipe's input must be an array or another iterable of lines");
  }
  if (typeof command !== "string" || command === "")
    throw new TypeError("a pipe's command must be the name or path of a program");
  if (!Array.isArray(args)) throw new TypeError("a pipe's arguments must be an array; options come fourth");
  for (const arg of args) {
    if (!isWord(arg))
      throw new TypeError(`a pipe's arguments must be strings, and one is ${inspect(arg, { depth: 0 })}`);
  }
  checkOptions(options);
}
