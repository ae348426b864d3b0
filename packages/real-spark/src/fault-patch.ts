import { faultNamed, faults, fixesOf } from "@stagelab/faults";
import { InputError } from "@stagelab/scheduler";
import { FILE_HEADERS_ONLY, formatPatch, structuredPatch } from "diff";
import { checkFault, type FaultStatus } from "./check.js";
import type { SparkInstall } from "./install.js";
import { CompileError, layOver } from "./overlay.js";
import { RealSpark, type RealSparkOptions } from "./real-spark.js";
import { applyEdits, editsFor, hasScalaFix } from "./scala-fix.js";
import type { SparkSources } from "./sources.js";

/** Throws for a fault that is unknown, or has no fix in Scala. */
export function checkPatchable(ids: readonly string[]): void {
  for (const id of ids.filter((each) => !hasScalaFix(each))) {
    const upstream = fixesOf(faultNamed(id));
    const advice = upstream.length > 0 ? `Spark fixed it in ${upstream.join(" and ")}. ` : "";
    const patchable = faults.map((fault) => fault.id).filter(hasScalaFix);
    throw new InputError(
      `there is no patch for ${id}. ${advice}There are patches for ${patchable.join(", ")}`,
    );
  }
}

async function statusesOn(
  build: SparkInstall,
  ids: readonly string[],
  options: RealSparkOptions,
): Promise<FaultStatus[]> {
  const spark = await RealSpark.start(build, options);
  const statuses: FaultStatus[] = [];
  try {
    for (const id of ids) statuses.push(await checkFault(faultNamed(id), spark));
    return statuses;
  } finally {
    await spark.close();
  }
}

/**
 * One unified diff that cures these faults, made from Spark's own source. It is first tried on the build: each fault
 * must be present without it, and absent with it.
 */
export async function patchFaults(
  ids: readonly string[],
  build: SparkInstall,
  sources: SparkSources,
  options: RealSparkOptions = {},
): Promise<string> {
  checkPatchable(ids);
  const release = `Spark ${build.version}`;
  const lacking = (await statusesOn(build, ids, options)).find(({ status }) => status !== "present");
  if (lacking) {
    const why =
      lacking.status === "untested"
        ? `cannot be tested for ${lacking.id}: ${lacking.reason}`
        : `does not have ${lacking.id}`;
    throw new InputError(`${release} ${why}`);
  }
  const files = [...applyEdits(editsFor(ids), sources)];
  const changed = await layOver(build, {
    sources: new Map(files.map(([path, { after }]) => [path, after])),
  }).catch((error: unknown) => {
    throw error instanceof CompileError
      ? new InputError(`the patch does not fit ${sources.name}; ${error.message}`)
      : error;
  });
  const left = (await statusesOn(changed, ids, options).finally(changed.remove)).find(
    ({ status }) => status !== "absent",
  );
  if (left) throw new InputError(`the patch does not fit ${release}: with it, ${left.id} is ${left.status}`);
  const diffOf = ([path, { before, after }]: (typeof files)[number]): string =>
    formatPatch(
      {
        ...structuredPatch(`a/${path}`, `b/${path}`, before, after, undefined, undefined, { context: 3 }),
        isGit: true,
      },
      FILE_HEADERS_ONLY,
    );
  return files.map(diffOf).join("");
}
