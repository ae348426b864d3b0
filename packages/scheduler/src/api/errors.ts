import type { Command } from "./events.js";

/** A mistake in what the caller supplied. The message names the place and the cause. */
export class InputError extends Error {
  override readonly name = "InputError";
}

/** An exception in the DAG scheduler's event loop, to which Spark responds by stopping the application. */
export class SchedulerCrash extends Error {
  override readonly name = "SchedulerCrash";
  /** The commands that the event had already produced when the scheduler crashed, such as `jobEnded`. */
  commands: readonly Command[] = [];

  constructor(
    message: string,
    /** The exception that Spark throws here, and the method that throws it. */
    readonly sparkError: string,
    readonly sparkMethod: string,
  ) {
    super(message);
  }
}

/** Returns the value if it is a whole number in range. Otherwise throws an `InputError` that names it. */
export function checkRange(name: string, value: number, least: number, most = 2 ** 31 - 1): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new InputError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
}
