import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { InputError } from "@stagelab/scheduler";
import envPaths from "env-paths";
import { onExit } from "signal-exit";
import type { SparkInstall } from "./install.js";
import { firstComplaint, javaFailure, QUICK_START, startJvm } from "./java.js";

const SERVICE = "META-INF/services/org.apache.spark.scheduler.ExternalClusterManager";

const MAIN_CLASS = "org/apache/spark/scheduler/Main.class";
/** Holds the hash of all the other files in a compiled recorder's folder. */
const SEAL = "seal";

/** The recorder cannot drive this build of Spark, or cannot do with it what was asked. */
export class CannotPlay extends InputError {}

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
    join(
      envPaths("stagelab", { suffix: "" }).cache,
      `recorder-${spark.scala}-${key.digest("hex").slice(0, 16)}`,
    );
  return { shared: folder(hash.copy()), own: folder(hash.update(`${spark.jars}\n${spark.version}`)) };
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

function makeDraft(classes: string): string {
  try {
    mkdirSync(dirname(classes), { recursive: true });
    return mkdtempSync(`${classes}-draft-`);
  } catch (error) {
    throw new InputError(
      `the recorder cannot be compiled into the cache folder (${(error as Error).message})`,
    );
  }
}

/** Compiles the recorder into `classes`, with the Scala compiler that ships with Spark. */
export async function compileRecorder(spark: SparkInstall, classes: string): Promise<void> {
  const draft = makeDraft(classes);
  const removeDraft = (): void => rmSync(draft, { recursive: true, force: true });
  const scalac = ["scala.tools.nsc.Main", "-usejavacp", "-nowarn", "-d", draft, ...sources()];
  const jvm = startJvm(spark, [QUICK_START, "-cp", join(spark.jars, "*"), ...scalac], "pipe");
  const forget = onExit(removeDraft, { alwaysLast: true });
  try {
    let output = "";
    for (const stream of [jvm.process.stdout, jvm.process.stderr]) {
      stream?.on("data", (text: Buffer) => {
        output += text;
      });
    }
    const errors = (await jvm.ended) || output;
    if (jvm.process.exitCode !== 0 || !existsSync(join(draft, MAIN_CLASS))) {
      const mismatch = /\w+\.scala:\d+: error: .*/.exec(errors)?.[0];
      if (!mismatch || /class file|bad constant pool/.test(errors)) throw javaFailure(spark, errors);
      throw new CannotPlay(`the recorder does not compile against this build (${firstComplaint(mismatch)})`);
    }
    mkdirSync(dirname(join(draft, SERVICE)), { recursive: true });
    writeFileSync(join(draft, SERVICE), "org.apache.spark.scheduler.ScriptedClusterManager\n");
    writeFileSync(join(draft, SEAL), hashOf(draft));
    // Another process may have finished the same build meanwhile.
    if (isCompiled(classes)) return;
    rmSync(classes, { recursive: true, force: true });
    renameSync(draft, classes);
  } finally {
    forget();
    removeDraft();
  }
}
