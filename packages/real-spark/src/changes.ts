import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { InputError } from "@stagelab/scheduler";
import { applyDiffs, type Diff, parseDiff } from "./apply-diff.js";
import type { SparkInstall } from "./install.js";
import { readJar } from "./jars.js";
import { CORE_SCALA, getSources, readCode, type SourceOptions, withUnixLineEnds } from "./sources.js";

/** What is to be laid over a build. */
export interface Changes {
  /** Scala to compile, by the path under which its errors are shown. */
  readonly sources: ReadonlyMap<string, string>;
  /** By names such as `org/apache/spark/scheduler/Stage.class`. */
  readonly classes?: ReadonlyMap<string, Uint8Array>;
  /** Files of a diff that cannot be laid over spark-core, apart from tests and docs. */
  readonly passedOver?: readonly string[];
}

const isClass = (name: string): boolean => name.endsWith(".class") && !name.split("/").includes("..");

function classesIn(path: string, isFolder: boolean): [string, Uint8Array][] {
  const classes: [string, Uint8Array][] = isFolder
    ? readdirSync(path, { recursive: true, encoding: "utf8" })
        .filter(isClass)
        .map((name) => [name, readFileSync(join(path, name))])
    : Object.entries(readJar(path, isClass));
  if (classes.some(([name]) => name.startsWith("org/apache/spark/"))) return classes;
  throw new InputError(
    `${path} holds no class under org/apache/spark. Give --with a .scala file, a diff, a jar, or a folder such as core/target/scala-2.13/classes`,
  );
}

/** Each path is a `.scala` file, a diff, `-` for a diff on standard input, a jar or a folder of classes. */
export async function readChanges(
  paths: readonly string[],
  spark: SparkInstall,
  options: SourceOptions = {},
): Promise<Changes> {
  const [sources, classes] = [new Map<string, string>(), new Map<string, Uint8Array>()];
  const diffs: Diff[] = [];
  for (const path of new Set(paths)) {
    if (path === "-") {
      if (process.stdin.isTTY)
        throw new InputError("--with - needs a diff on standard input, as from git diff");
      diffs.push(parseDiff("standard input", withUnixLineEnds(await text(process.stdin))));
      continue;
    }
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
    if (isFolder === undefined) throw new InputError(`${path}: no such file or folder`);
    if (isFolder || path.endsWith(".jar"))
      for (const entry of classesIn(path, isFolder)) classes.set(...entry);
    else if (path.endsWith(".scala")) sources.set(path, readCode(path));
    else diffs.push(parseDiff(path, readCode(path)));
  }
  const passedOver = diffs.flatMap((diff) => diff.passedOver);
  if (diffs.some(({ files }) => files.length > 0)) {
    for (const [path, changed] of applyDiffs(diffs, await getSources(spark, options))) {
      const twin = [...sources.keys()].find(
        (given) => paths.includes(given) && basename(given) === basename(path),
      );
      if (twin)
        throw new InputError(`a diff changes ${basename(path)}, and so does ${twin}. Give only one of them`);
      sources.set(path, changed);
    }
  }
  if (sources.size + classes.size === 0)
    throw new InputError(`the diff changes no file under ${CORE_SCALA}, so there is nothing to judge`);
  return { sources, classes, passedOver };
}
