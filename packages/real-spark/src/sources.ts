import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@stagelab/scheduler";
import { readText } from "@stagelab/simulator";
import { strFromU8 } from "fflate";
import type { SparkInstall } from "./install.js";
import { readJar } from "./jars.js";
import { fetchSources, type MavenOptions, RELEASE_NUMBER } from "./maven.js";

/** Where Spark's tree keeps the Scala of spark-core. */
export const CORE_SCALA = "core/src/main/scala/";

const MOST_BYTES = 16 * 2 ** 20;

export const withUnixLineEnds = (text: string): string => text.replace(/\r\n?/g, "\n");

/** Scala or a diff, with Unix line ends. */
export function readCode(path: string): string {
  try {
    return withUnixLineEnds(readText(path, MOST_BYTES));
  } catch (error) {
    throw new InputError(`${path} cannot be read (${(error as Error).message})`);
  }
}

export interface SparkSources {
  /** For messages. */
  readonly name: string;
  /** The text of a file below `CORE_SCALA`, by its path from the top of Spark's tree. Undefined if there is none. */
  read(path: string): string | undefined;
}

export interface SourceOptions extends MavenOptions {
  /** A checkout of Spark. By default the source is the release's sources jar, from Maven. */
  readonly source?: string | undefined;
}

export async function getSources(
  { version }: SparkInstall,
  options: SourceOptions = {},
): Promise<SparkSources> {
  const { source } = options;
  if (source !== undefined) {
    if (!existsSync(join(source, CORE_SCALA)))
      throw new InputError(`${source}: no ${CORE_SCALA} here; give --source the top folder of Spark's tree`);
    return {
      name: source,
      read: (path) => (existsSync(join(source, path)) ? readCode(join(source, path)) : undefined),
    };
  }
  if (!RELEASE_NUMBER.test(version) || version.endsWith("-SNAPSHOT"))
    throw new InputError(`Spark ${version} is not a release, so name its checkout with --source DIR`);
  const jar = await fetchSources(version, options);
  return {
    name: `Spark ${version}`,
    read(path) {
      const [bytes] = Object.values(readJar(jar, (name) => CORE_SCALA + name === path));
      return bytes && strFromU8(bytes);
    },
  };
}
