import type { SparkInstall } from "@stagelab/real-spark";
import { InputError } from "@stagelab/scheduler";
import { refusedFeatures, type Scenario } from "@stagelab/simulator";
import type { RunFlags } from "../commands/run.js";
import { applyChanges, findBuild, findChanges, namedBuild, startSpark } from "../real-spark.js";
import { playRun, type Run } from "./play-run.js";
import { StepTimeline } from "./step-timeline.js";

interface RealRun {
  readonly run: Run;
  readonly timeline: StepTimeline | undefined;
}

async function playOn(
  install: SparkInstall,
  scenarios: readonly Scenario[],
  flags: RunFlags,
): Promise<RealRun[]> {
  const spark = await startSpark(install);
  const name = `real Spark ${spark.version}${install.overlay ? ", changed" : ""}`;
  const runs: RealRun[] = [];
  try {
    for (const scenario of scenarios) {
      const timeline = flags.html === undefined ? undefined : new StepTimeline(scenario);
      const options = { outputs: flags.json === true, compared: true, watchers: timeline ? [timeline] : [] };
      const run = await spark.drive((variant) => {
        const [lacking] = refusedFeatures(scenario, variant);
        if (lacking)
          throw new InputError(`${scenario.name} uses ${lacking}, which Spark ${spark.version} lacks`);
        return playRun(scenario, { name, variant }, options);
      });
      runs.push({ run, timeline });
    }
  } finally {
    await spark.close();
  }
  return runs;
}

/** For each scenario, the columns that real Spark adds: the build, and then the build with any change. */
export async function playOnSpark(scenarios: readonly Scenario[], flags: RunFlags): Promise<RealRun[][]> {
  const install = await findBuild(namedBuild(flags), flags.java);
  const changed = await applyChanges(install, await findChanges(install, flags));
  const columns: RealRun[][] = [];
  for (const build of new Set([install, changed])) columns.push(await playOn(build, scenarios, flags));
  return scenarios.map((_, index) => columns.map((runs) => runs[index] as RealRun));
}
