import { execFileSync } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { InputError } from "@stagelab/scheduler";

/** The two ends of a new pipe, on which a read blocks. Those that Node makes for a child process do not. */
export function namedPipe(path: string): { readonly reader: number; readonly writer: number } {
  try {
    execFileSync("mkfifo", [path]);
  } catch (error) {
    throw new InputError(
      `driving Spark needs mkfifo, as on Linux, macOS or WSL (${(error as Error).message})`,
    );
  }
  // Opening either end alone would wait for the other.
  const both = openSync(path, "r+");
  const ends = { reader: openSync(path, "r"), writer: openSync(path, "w") };
  closeSync(both);
  return ends;
}
