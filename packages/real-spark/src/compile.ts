import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { InputError } from "@stagelab/scheduler";
import { cachePath, fillCache } from "./cache.js";
import type { SparkInstall } from "./install.js";
import { classPathOf, javaFailure, QUICK_START, startJvm } from "./java.js";

const SERVICE = "META-INF/services/org.apache.spark.scheduler.ExternalClusterManager";

const COMPILE_ERROR = /[^/\n]+\.scala:\d+: error: .*/;
/** Holds the hash of all the other files in a compiled recorder's folder. */
const SEAL = "seal";

/** The recorder cannot drive this build of Spark, or cannot do with it what was asked. */
export class CannotPlay extends InputError {}

/** An exception came from outside the places where Spark's scheduler is expected to crash. */
export class LostTrack extends CannotPlay {
  constructor(
    message: string,
    readonly exception: string,
    readonly at: string,
  ) {
    super(message);
  }
}

/** The recorder's classes were compiled against other signatures than this build's. */
export class Unlinked extends CannotPlay {}

function sources(): string[] {
  const folder = dirname(createRequire(import.meta.url).resolve("#recorder/Main.scala"));
  return readdirSync(folder)
    .sort()
    .map((file) => join(folder, file));
}

/**
 * Where the compiled recorder is kept. One copy serves all builds of a Scala version, since what differs between
 * them is reached by reflection. `own` is for a build that has changed a signature beyond those.
 */
export function cacheFolders(spark: SparkInstall): { readonly shared: string; readonly own: string } {
  const hash = createHash("sha256");
  for (const source of sources()) hash.update(readFileSync(source));
  const folder = (key: typeof hash): string =>
    cachePath(`recorder-${spark.scala}-${key.digest("hex").slice(0, 16)}`);
  const shared = folder(hash.copy());
  if (spark.overlay) return { shared, own: `${spark.overlay}-recorder` };
  return { shared, own: folder(hash.update(`${spark.jars}\n${spark.version}`)) };
}

function hashOf(classes: string): string {
  const hash = createHash("sha256");
  for (const name of readdirSync(classes, { recursive: true, encoding: "utf8" }).sort())
    if (name.endsWith(".class") || name === SERVICE)
      hash.update(name).update(readFileSync(join(classes, name)));
  return hash.digest("hex");
}

/** Whether the folder holds a compiled recorder, with no file missing or damaged. */
export function isCompiled(classes: string): boolean {
  try {
    return readFileSync(join(classes, SEAL), "utf8") === hashOf(classes);
  } catch {
    return false;
  }
}

/** Compiles with the Scala compiler that ships with Spark. Returns its errors, if the files have any. */
export async function scalac(
  spark: SparkInstall,
  files: readonly string[],
  classes: string,
): Promise<string | undefined> {
  const args = ["scala.tools.nsc.Main", "-usejavacp", "-nowarn", "-d", classes, ...files];
  const jvm = startJvm(spark, [QUICK_START, "-cp", classPathOf(spark), ...args], "pipe");
  let output = "";
  for (const stream of [jvm.process.stdout, jvm.process.stderr]) {
    stream?.on("data", (text: Buffer) => {
      output += text;
    });
  }
  const errors = (await jvm.ended) || output;
  if (jvm.process.exitCode === 0) return undefined;
  if (!COMPILE_ERROR.test(errors) || /class file|bad constant pool/.test(errors))
    throw javaFailure(spark, errors);
  return errors;
}

/** Compiles the recorder into `classes`, unless it is there already. */
export const compileRecorder = (
  spark: SparkInstall,
  classes: string,
  onCompile?: () => void,
): Promise<void> =>
  fillCache(classes, isCompiled, async (draft) => {
    onCompile?.();
    const mismatch = COMPILE_ERROR.exec((await scalac(spark, sources(), draft)) ?? "")?.[0];
    if (mismatch) throw new CannotPlay(`the recorder does not compile against this build (${mismatch})`);
    if (readdirSync(draft).length === 0) throw javaFailure(spark, "");
    mkdirSync(dirname(join(draft, SERVICE)), { recursive: true });
    writeFileSync(join(draft, SERVICE), "org.apache.spark.scheduler.ScriptedClusterManager\n");
    writeFileSync(join(draft, SEAL), hashOf(draft));
  });
