import { setImmediate } from "node:timers/promises";
import { CannotPlay, type RealSpark, type Recording, type TraceRequest } from "@stagelab/real-spark";
import { InputError } from "@stagelab/scheduler";
import { readScenario, type Scenario } from "@stagelab/simulator";
import { readTraces, type Trace } from "./store.js";

/** A script that the recorder could not play to its end. */
export interface Unplayed {
  readonly name: string;
  readonly error: string;
}

export function readInputs(inputs: readonly string[]): Trace[] {
  return inputs.flatMap((input) =>
    /\.jsonl(\.gz)?$/i.test(input) ? readTraces(input) : [{ scenario: readScenario(input) }],
  );
}

export function alreadyRecorded(traces: readonly Trace[]): Recording[] {
  return traces.map(({ scenario, result }) => {
    if (result) return { scenario, result };
    throw new InputError(`${scenario.name}: to play it on Spark, name Spark's jars folder with --jars`);
  });
}

export type Start = () => Promise<RealSpark>;
type Job = [name: string, run: (spark: RealSpark) => Recording];

async function* record(start: Start, jobs: Iterable<Job>): AsyncGenerator<Recording | Unplayed> {
  const spark = await start();
  try {
    for (const [name, run] of jobs) {
      // So that Ctrl-C is heard.
      await setImmediate();
      try {
        yield run(spark);
      } catch (error) {
        if (!(error instanceof CannotPlay)) throw error;
        yield { name, error: error.message };
      }
    }
  } finally {
    await spark.close();
  }
}

export function playOnSpark(start: Start, scenarios: readonly Scenario[], live = false) {
  const jobs = scenarios.map(
    (scenario): Job => [scenario.name, (spark) => ({ scenario, result: spark.record(scenario, { live }) })],
  );
  return record(start, jobs);
}

export function generateOnSpark(
  start: Start,
  [first, last]: readonly [number, number],
  request: Omit<TraceRequest, "seed">,
) {
  const seeds = Array.from({ length: last - first + 1 }, (_, n) => first + n);
  return record(
    start,
    seeds.map((seed): Job => [`seed ${seed}`, (spark) => spark.generate({ ...request, seed })]),
  );
}
