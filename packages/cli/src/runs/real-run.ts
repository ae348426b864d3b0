import type { SparkSource } from "@stagelab/real-spark";
import { InputError } from "@stagelab/scheduler";
import { refusedFeatures, type Scenario } from "@stagelab/simulator";
import type { RunFlags } from "../commands/run.js";
import { findBuild, sourceOf, startSpark } from "../real-spark.js";
import { playRun, type Run } from "./play-run.js";
import { StepTimeline } from "./step-timeline.js";

interface RealRun {
  readonly run: Run;
  readonly timeline: StepTimeline | undefined;
}

/** The column that `run --jars` adds, for each scenario. */
export async function playOnSpark(scenarios: readonly Scenario[], flags: RunFlags): Promise<RealRun[]> {
  const spark = await startSpark(await findBuild(sourceOf(flags) as SparkSource, flags.java));
  const name = `real Spark ${spark.version}`;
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
