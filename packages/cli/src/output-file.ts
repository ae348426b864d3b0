import { accessSync, closeSync, constants, openSync, readSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InputError } from "@stagelab/scheduler";
import { printError } from "./terminal.js";

interface Kind {
  readonly noun: string;
  readonly matches: (path: string) => boolean | Promise<boolean>;
}

function startsAsHtml(path: string): boolean {
  const start = Buffer.alloc(256);
  const file = openSync(path, "r");
  readSync(file, start);
  closeSync(file);
  return /^\s*<(!doctype html|html)\b/i.test(start.toString());
}

async function isScenario(path: string): Promise<boolean> {
  const { readScenario } = await import("@stagelab/simulator");
  try {
    readScenario(resolve(path));
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

const KINDS = {
  Page: { noun: "an HTML page", matches: startsAsHtml },
  Report: { noun: "an HTML page", matches: startsAsHtml },
  Scenario: { noun: "a scenario", matches: isScenario },
} as const satisfies Record<string, Kind>;

export interface OutputFile {
  /** Writes the file, and says where: on stderr, unless `say` is given. */
  save(text: string, say?: (line: string) => void): Promise<void>;
}

async function checkReplaceable(path: string, { noun, matches }: Kind): Promise<void> {
  if (path === "") throw new Error("the name is empty");
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new Error("it is a folder");
  accessSync(stats ? path : dirname(path), constants.W_OK);
  // An empty file, a device and a pipe hold nothing to lose.
  if (stats?.isFile() && stats.size > 0 && !(await matches(path)))
    throw new Error(`that would replace a file that is not ${noun}`);
}

/**
 * The file that an output flag names. Ask for it before the work, so that a mistake costs no time.
 * It replaces only a file of the kind being written.
 */
export async function outputFile(kind: keyof typeof KINDS, flag: string, path: string): Promise<OutputFile> {
  async function checked(write?: () => void): Promise<void> {
    try {
      await checkReplaceable(path, KINDS[kind]);
      write?.();
    } catch (error) {
      const { message } = error as Error;
      throw new InputError(
        `the ${kind.toLowerCase()} cannot be written to ${path} (${message}). Give ${flag} another file`,
      );
    }
  }
  await checked();
  return {
    async save(text, say = printError) {
      // Another flag, or another program, may have taken the name since.
      await checked(() => writeFileSync(path, text));
      say(`${kind}: ${path}`);
    },
  };
}
