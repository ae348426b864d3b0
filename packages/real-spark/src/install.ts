import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "@stagelab/scheduler";
import { checkNoClassTwice } from "./jars.js";
import { fetchSpark, type MavenOptions, RELEASE_NUMBER } from "./maven.js";

/** A Spark distribution's jars, and the Java that runs them. */
export interface SparkInstall {
  readonly jars: string;
  /** The path of the spark-core jar. */
  readonly core: string;
  /** A folder of classes that take the place of those in the jars. */
  readonly overlay?: string | undefined;
  readonly java: string;
  /** As the name of the spark-core jar has it, such as `3.5.5` or `3.5.2-amzn-1`. */
  readonly version: string;
  /** Such as `2.12`. */
  readonly scala: string;
}

const CORE_JAR = /^spark-core_(\d+\.\d+)-(\d.*?)(?<!-tests|-sources|-javadoc)\.jar$/;

function filesIn(folder: string): string[] {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return readdirSync(folder);
  throw new InputError(`${folder}: no such folder; name the jars folder of a Spark distribution`);
}

/** As Spark's own scripts choose it. */
const defaultJava = (): string =>
  process.env.JAVA_HOME ? join(process.env.JAVA_HOME, "bin", "java") : "java";

function checkDrivable(version: string, subject: string): void {
  if (/^([01]|2\.[0-3])\./.test(version))
    throw new InputError(`${subject} Spark ${version}, and stagelab can drive 2.4 and later`);
}

/** `folder` holds Spark's jars, or is the distribution that has them in `jars`. */
export function findSpark(folder: string, java = defaultJava()): SparkInstall {
  const jars = filesIn(folder).includes("jars") ? join(folder, "jars") : folder;
  const files = filesIn(jars);
  const cores = files.filter((file) => CORE_JAR.test(file));
  const [, scala, version] = CORE_JAR.exec(cores[0] ?? "") ?? [];
  if (!scala || !version) {
    throw new InputError(`${jars}: no spark-core jar here; name the jars folder of a Spark distribution`);
  }
  if (cores.length > 1) throw new InputError(`${jars}: it has ${cores.join(" and ")}; keep only one of them`);
  checkDrivable(version, `${jars}: this is`);
  if (!files.some((file) => file.startsWith("scala-compiler"))) {
    throw new InputError(`${jars}: no scala-compiler jar here; name a folder with all of Spark's jars`);
  }
  checkNoClassTwice(jars, files);
  return { jars: resolve(jars), core: resolve(jars, cores[0] as string), java, version, scala };
}

/** A build of Spark, as a user names it: by its folder or by its release. */
export type SparkSource = { readonly jars: string } | { readonly spark: string };

/** A folder of that name comes before a release. */
export const folderOrRelease = (name: string): SparkSource =>
  RELEASE_NUMBER.test(name) && !existsSync(name) ? { spark: name } : { jars: name };

export async function getSpark(
  source: SparkSource,
  options: MavenOptions & { readonly java?: string | undefined } = {},
): Promise<SparkInstall> {
  if ("jars" in source) return findSpark(source.jars, options.java);
  checkDrivable(source.spark, "that is");
  return findSpark(await fetchSpark(source.spark, options), options.java);
}
