import { InputError } from "@stagelab/scheduler";
import { parseScenario, readScenario, type Scenario } from "@stagelab/simulator";
import { askRecorder } from "./recorder.js";
import type { Recording, SparkResult } from "./recording.js";
import { relabel } from "./relabel.js";
import type { SparkInstall } from "./spark-install.js";
import { readTraces, type Trace } from "./store.js";

/** A script that the recorder could not play to its end. */
export interface Unplayed {
  readonly name: string;
  readonly error: string;
}

export interface RandomTraces {
  readonly generator: "basic" | "wide";
  readonly seeds: readonly [first: number, last: number];
  readonly faults: readonly [fewest: number, most: number];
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

export async function* playOnSpark(
  spark: SparkInstall,
  scenarios: readonly Scenario[],
  { live = false, sparkLog = false },
): AsyncGenerator<Recording | Unplayed> {
  const requests = scenarios.map((scenario) => ({ scenario: relabel(scenario), live }));
  let index = 0;
  for await (const reply of askRecorder<{ result: SparkResult }>(spark, requests, sparkLog)) {
    const scenario = scenarios[index++] as Scenario;
    yield "error" in reply ? { name: scenario.name, error: reply.error } : { scenario, result: reply.result };
  }
}

export async function* generateOnSpark(
  spark: SparkInstall,
  { generator, seeds: [first, last], faults }: RandomTraces,
  sparkLog = false,
): AsyncGenerator<Recording | Unplayed> {
  const requests = Array.from({ length: last - first + 1 }, (_, n) => ({
    generator,
    seed: first + n,
    faults,
  }));
  let seed = first;
  for await (const reply of askRecorder<Recording>(spark, requests, sparkLog)) {
    const name = `seed ${seed++}`;
    if ("error" in reply) yield { name, error: reply.error };
    else yield { scenario: parseScenario(reply.scenario, name), result: reply.result };
  }
}
