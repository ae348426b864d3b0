import { SchedulerCrash } from "@stagelab/scheduler";
import type { Measurement } from "../results/results.js";
import type { Workload } from "../workloads/catalog.js";
import type { Subject, Trial } from "../workloads/workload.js";
import { LONG_RUN_MS, sample, singleSample } from "./sampling.js";

/** Runs one case in this process. It throws if any run's check fails. */
export async function measure(workload: Workload, subject: Subject, budgetMs: number): Promise<Measurement> {
  const { run } = await workload.load();
  const start = performance.now();
  let first: Trial;
  try {
    first = await run(subject);
  } catch (error) {
    if (!(error instanceof SchedulerCrash)) throw error;
    first = { outcome: "crashed", detail: error.message, ms: performance.now() - start };
  }
  const again = async (): Promise<number> => {
    const trial = await run(subject);
    if (trial.outcome !== "finished")
      throw new Error(`one run finished, and the next was "${trial.outcome}"`);
    return trial.ms;
  };
  const { ms, ...ending } = first;
  const repeat = ending.outcome === "finished" && ms <= LONG_RUN_MS && !workload.live;
  const { samples, median, spread } = repeat ? await sample(again, budgetMs, ms) : singleSample(ms);
  return { ...ending, samples, medianMs: median, spreadMs: spread };
}
