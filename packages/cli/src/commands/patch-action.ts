import { checkPatchable, getSources, patchFaults } from "@stagelab/real-spark";
import type { BuildFlags } from "../flags.js";
import { startProgress } from "../progress.js";
import { findBuild, namedBuild, showingMaven } from "../real-spark.js";
import { printable } from "../terminal.js";

export async function patch(ids: string[], flags: BuildFlags): Promise<void> {
  checkPatchable(ids);
  const build = await findBuild(namedBuild(flags), flags.java);
  const sources = await showingMaven("Spark's source", (maven) =>
    getSources(build, { ...maven, source: flags.source }),
  );
  const progress = startProgress("{label}");
  progress.update(0, 1, `Trying the patch on Spark ${build.version}`);
  const diff = await patchFaults(ids, build, sources).finally(progress.stop);
  // A file or a pipe must get the source's lines exactly, or the diff would not apply.
  process.stdout.write(process.stdout.isTTY ? printable(diff) : diff);
}
