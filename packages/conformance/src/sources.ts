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

async function* record(
  spark: RealSpark,
  jobs: Iterable<[name: string, run: () => Promise<Recording>]>,
): AsyncGenerator<Recording | Unplayed> {
  try {
    for (const [name, run] of jobs) {
      yield await run().catch((error: unknown) => {
        if (error instanceof CannotPlay) return { name, error: error.message };
        throw error;
      });
    }
  } finally {
    await spark.close();
  }
}

export function playOnSpark(spark: RealSpark, scenarios: readonly Scenario[], live = false) {
  const play = async (scenario: Scenario): Promise<Recording> => ({
    scenario,
    result: await spark.play(scenario, { live }),
  });
  return record(
    spark,
    scenarios.map((scenario) => [scenario.name, () => play(scenario)]),
  );
}

export function generateOnSpark(
  spark: RealSpark,
  [first, last]: readonly [number, number],
  request: Omit<TraceRequest, "seed">,
) {
  const seeds = Array.from({ length: last - first + 1 }, (_, n) => first + n);
  return record(
    spark,
    seeds.map((seed) => [`seed ${seed}`, () => spark.generate({ ...request, seed })]),
  );
}
