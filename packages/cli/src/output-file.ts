import { accessSync, constants, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "@stagelab/scheduler";
import { printError } from "./terminal.js";
import { checkFolderWritable, writeWhole } from "./write-whole.js";

interface Kind {
  readonly noun: string;
  readonly matches: (path: string) => boolean | Promise<boolean>;
}

/** Larger than any page, and than what Node can hold as one string. */
const MAX_PAGE_BYTES = 2 ** 29;

async function isOwnPage(path: string): Promise<boolean> {
  const { isRenderedPage } = await import("@stagelab/report");
  return statSync(path).size < MAX_PAGE_BYTES && isRenderedPage(readFileSync(path));
}

async function isScenarioFromLog(path: string): Promise<boolean> {
  const { readScenario } = await import("@stagelab/simulator");
  try {
    return readScenario(resolve(path)).name === "from-log";
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

const KINDS = {
  Page: { noun: "a page that stagelab wrote", matches: isOwnPage },
  Report: { noun: "a page that stagelab wrote", matches: isOwnPage },
  Scenario: { noun: "a scenario that diagnose wrote", matches: isScenarioFromLog },
} as const satisfies Record<string, Kind>;

/** The flag that has named each file so far. */
const claimed = new Map<string, string>();

function claim(path: string, flag: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) return;
  const file = stats ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path));
  const other = claimed.get(file) ?? flag;
  if (other !== flag) throw new Error(`${other} names the same file`);
  claimed.set(file, flag);
  checkFolderWritable(dirname(file));
}

export interface OutputFile {
  /** Writes the file, and says where: on stderr, unless `say` is given. */
  save(text: string, say?: (line: string) => void): Promise<void>;
}

async function checkReplaceable(path: string, { noun, matches }: Kind): Promise<void> {
  if (path === "") throw new Error("the name is empty");
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new Error("it is a folder");
  if (stats) accessSync(path, constants.W_OK);
  // An empty file, a device and a pipe hold nothing to lose.
  if (stats?.isFile() && stats.size > 0 && !(await matches(path)))
    throw new Error(`that would replace a file that is not ${noun}`);
}

/**
 * The file that an output flag names. Ask for it before the work, so that a mistake costs no time.
 * It replaces only a file of the same kind that stagelab wrote.
 */
export async function outputFile(kind: keyof typeof KINDS, flag: string, path: string): Promise<OutputFile> {
  async function checked(action: () => unknown): Promise<void> {
    try {
      await checkReplaceable(path, KINDS[kind]);
      await action();
    } catch (error) {
      const { message } = error as Error;
      throw new InputError(
        `the ${kind.toLowerCase()} cannot be written to ${path} (${message}). Give ${flag} another file`,
      );
    }
  }
  await checked(() => claim(path, flag));
  return {
    async save(text, say = printError) {
      // Another program may have taken the name since.
      await checked(() => writeWhole(path, text));
      say(`${kind}: ${path}`);
    },
  };
}
