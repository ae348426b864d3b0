import { readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@stagelab/scheduler";
import { type Unzipped, unzipSync } from "fflate";

const SCHEDULER_CLASS = /^org\/apache\/spark\/(scheduler\/|MapOutputTracker|ShuffleStatus).*\.class$/;

/** The files of a jar for which `keep` holds, by their names. */
export function readJar(jar: string, keep: (name: string) => boolean): Unzipped {
  try {
    return unzipSync(readFileSync(jar), { filter: ({ name }) => keep(name) });
  } catch (error) {
    throw new InputError(`${jar} cannot be read as a jar (${(error as Error).message})`);
  }
}

export function namesIn(jar: string): string[] {
  const names: string[] = [];
  readJar(jar, (name) => {
    names.push(name);
    return false;
  });
  return names;
}

/** Java loads a class from whichever jar it lists first, so a patch among Spark's jars would count by luck. */
export function checkNoClassTwice(folder: string, files: readonly string[]): void {
  const holders = new Map<string, string>();
  for (const jar of files.filter((file) => /\.jar$/i.test(file))) {
    let names: string[];
    try {
      names = namesIn(join(folder, jar));
    } catch {
      // Java passes over a file that is no jar.
      continue;
    }
    for (const name of names.filter((each) => SCHEDULER_CLASS.test(each))) {
      const other = holders.get(name) ?? jar;
      if (other !== jar) {
        throw new InputError(
          `${folder}: ${other} and ${jar} both hold ${name}, and Java may load either. Move the patch out of this folder, and name it with --with`,
        );
      }
      holders.set(name, jar);
    }
  }
}
