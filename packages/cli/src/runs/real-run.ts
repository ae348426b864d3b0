import { findSpark, type RealSpark } from "@stagelab/real-spark";
import { InputError } from "@stagelab/scheduler";
import { refusedFeatures, type Scenario } from "@stagelab/simulator";
import type { RunFlags } from "../commands/run.js";
import { startSpark } from "../start-spark.js";
import { playRun, type Run } from "./play-run.js";
import { StepTimeline } from "./step-timeline.js";

interface RealRun {
  readonly run: Run;
  readonly timeline: StepTimeline | undefined;
}

/** The player can describe only the model's hangs. The recorder reads Spark's own state. */
function withHangDescribed(run: Run, scenario: Scenario, spark: RealSpark): Run {
  if (run.violation?.kind !== "hung") return run;
  const { outcome } = spark.record(scenario);
  if (outcome.kind !== "hung" || outcome.stranded.length === 0) return run;
  const explanation = `${run.violation.explanation} The DAG scheduler waits for ${outcome.stranded.join(" and ")}, and the count of finished tasks is ${outcome.progress.join(" and ")}.`;
  return { ...run, result: { ...run.result, outcome }, violation: { ...run.violation, explanation } };
}

/** The column that `run --jars` adds, for each scenario. */
export async function playOnSpark(scenarios: readonly Scenario[], flags: RunFlags): Promise<RealRun[]> {
  const spark = await startSpark(findSpark(flags.jars as string, flags.java));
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
      runs.push({ run: withHangDescribed(run, scenario, spark), timeline });
    }
  } finally {
    await spark.close();
  }
  return runs;
}
