import { isDeepStrictEqual } from "node:util";
import type { SparkRecord, SparkResult } from "@stagelab/real-spark";
import { type Playback, type ScenarioResult, type StepRecord, tasksOf } from "@stagelab/simulator";

export interface Difference {
  /** `start`, `step N` (counted from 1), `drain` or `end`. */
  readonly at: string;
  readonly field: string;
  readonly spark: unknown;
  readonly model: unknown;
}

export type Comparison = {
  /** Differences in the other fields, up to where the behaviour parts. They help to find its cause. */
  readonly details: readonly Difference[];
} & (
  | { readonly kind: "agrees" }
  /** `undecided`: hash-table order made Spark choose other tasks, so the rest of the script means something else. */
  | { readonly kind: "differs" | "undecided"; readonly difference: Difference }
);

const DETAILS = ["preFinished", "skipped", "requeued", "killed", "outputs", "epoch", "timer"] as const;
const BEHAVIOUR = ["submitted", "launched", "speculative", "jobsEnded", "ended"] as const;

const unordered = (lists: readonly string[] = []): string[] =>
  lists.flatMap((list) => Array.from(tasksOf(list), (task) => JSON.stringify(task))).sort();

function agree(field: keyof StepRecord, spark: SparkRecord, model: StepRecord): boolean {
  if (field === "launched" && spark.anyOrder) {
    return isDeepStrictEqual(unordered(spark.launched), unordered(model.launched));
  }
  // The recorder names a task once, however many of its copies are killed.
  if (field === "killed") {
    return isDeepStrictEqual(new Set(unordered(spark.killed)), new Set(unordered(model.killed)));
  }
  return isDeepStrictEqual(spark[field], model[field]);
}

/** A task's old place in the queue of stragglers serves again only while another straggler waits, so order decides. */
function differInSecondCopies(spark: SparkRecord, model: StepRecord, copied: ReadonlySet<string>): boolean {
  const [real, modelled] = [unordered(spark.launched), unordered(model.launched)];
  const odd = [...real, ...modelled].filter((task) => real.includes(task) !== modelled.includes(task));
  const copies = unordered([...(spark.speculative ?? []), ...(model.speculative ?? [])]);
  return (
    spark.anyOrder === true &&
    odd.length > 0 &&
    odd.every((task) => copied.has(task) && copies.includes(task))
  );
}

function recordPairs(spark: SparkResult, model: ScenarioResult): [string, SparkRecord, StepRecord][] {
  const pairs: [string, SparkRecord, StepRecord][] = [["start", spark.start, model.start]];
  for (const [index, record] of spark.steps.entries()) {
    pairs.push([`step ${index + 1}`, record, model.steps[index] ?? {}]);
  }
  pairs.push(["drain", spark.drain, model.drain]);
  if (spark.outcome.kind !== "crashed") return pairs;
  // Spark submits sibling stages in hash order, so how far it got before a crash is arbitrary. When it crashed is not.
  return pairs.map(([at, real, modelled]) =>
    real.ended && modelled.ended ? [at, {}, {}] : [at, real, modelled],
  );
}

/** Finds the first place at which a model's behaviour parts from Spark's. */
export function compare(
  spark: SparkResult,
  { result: model, violation }: Pick<Playback, "result" | "violation">,
): Comparison {
  const details: Difference[] = [];
  let anyLevels = false;
  const copied = new Set<string>();
  for (const [at, real, modelled] of recordPairs(spark, model)) {
    anyLevels ||= real.anyLevels === true;
    const among = (fields: readonly (keyof StepRecord)[]): Difference[] =>
      fields
        .filter((field) => !agree(field, real, modelled))
        .map((field) => ({ at, field, spark: real[field], model: modelled[field] }));
    details.push(...among(DETAILS));
    const [difference] = among(BEHAVIOUR);
    if (!difference) {
      for (const task of unordered(real.speculative)) copied.add(task);
      continue;
    }
    const anyChoice =
      real.anyChoice && unordered(real.launched).length === unordered(modelled.launched).length;
    const byChance =
      difference.field === "launched" &&
      (anyChoice || anyLevels || differInSecondCopies(real, modelled, copied));
    return { kind: byChance ? "undecided" : "differs", difference, details };
  }
  const ending = { ...model, mixed: violation?.kind === "mixed-outputs" || undefined };
  for (const field of ["outcome", "jobs", "mixed"] as const) {
    if (isDeepStrictEqual(spark[field], ending[field])) continue;
    return {
      kind: "differs",
      difference: { at: "end", field, spark: spark[field], model: ending[field] },
      details,
    };
  }
  return { kind: "agrees", details };
}
