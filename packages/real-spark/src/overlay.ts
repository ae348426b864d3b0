import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "@stagelab/scheduler";
import type { Changes } from "./changes.js";
import { scalac } from "./compile.js";
import type { SparkInstall } from "./install.js";
import { namesIn } from "./jars.js";
import { scratchFolder } from "./scratch.js";

const MOST_ERROR_LINES = 40;

export class CompileError extends InputError {}

/** A build with changes laid over it. */
export interface ChangedSpark extends SparkInstall {
  readonly overlay: string;
  /** Deletes the compiled changes. Otherwise they go when this process ends. */
  remove(): void;
}

function write(path: string, contents: string | Uint8Array): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  return path;
}

const outerClassOf = (name: string): string => name.replace(/(\$.*)?\.class$/, "");

/**
 * A release holds Jetty under another package name, and a build's folder of classes still has the original. So the
 * classes that use Jetty, such as SparkContext and the UI, stay as the release has them. The scheduler has none.
 */
function loadable(classes: ReadonlyMap<string, Uint8Array>, { jars }: SparkInstall): [string, Uint8Array][] {
  const all = [...classes];
  if (readdirSync(jars).some((jar) => jar.startsWith("jetty-server"))) return all;
  const usesJetty = all.filter(([, bytes]) => Buffer.from(bytes).includes("org/eclipse/jetty/"));
  const leftOut = new Set(usesJetty.map(([name]) => outerClassOf(name)));
  return all.filter(([name]) => !leftOut.has(outerClassOf(name)));
}

async function compile(spark: ChangedSpark, sources: Changes["sources"], folder: string): Promise<void> {
  const copies = Array.from(sources, ([path, text], index) => ({
    path,
    copy: write(join(folder, `${index}`, basename(path)), text),
  }));
  let errors = await scalac(
    spark,
    copies.map(({ copy }) => copy),
    spark.overlay,
  );
  if (errors === undefined) return;
  for (const { path, copy } of copies) errors = errors.replaceAll(copy, () => path);
  const lines = errors.trimEnd().split("\n");
  if (lines.length > MOST_ERROR_LINES)
    lines.splice(MOST_ERROR_LINES, lines.length - MOST_ERROR_LINES - 1, "…");
  throw new CompileError(`the change does not compile against Spark ${spark.version}:\n${lines.join("\n")}`);
}

/** Compiles the changes against the build, in a temporary folder. Where two hold one class, the compiled one counts. */
export async function layOver(
  spark: SparkInstall,
  { sources, classes = new Map() }: Changes,
): Promise<ChangedSpark> {
  const { path, remove } = scratchFolder("overlay");
  const overlay = join(path, "classes");
  const changed = { ...spark, overlay, remove };
  try {
    mkdirSync(overlay);
    for (const [name, bytes] of loadable(classes, spark)) write(join(overlay, name), bytes);
    if (sources.size > 0) await compile(changed, sources, join(path, "sources"));
    const own = new Set(namesIn(spark.core));
    // A comparison of a build with itself must not pass for a verdict on a change.
    if (
      !readdirSync(overlay, { recursive: true, encoding: "utf8" }).some(
        (name) => name.endsWith(".class") && own.has(name),
      )
    )
      throw new InputError("the change replaces no class of spark-core, so there is nothing to judge");
    return changed;
  } catch (error) {
    remove();
    throw error;
  }
}
