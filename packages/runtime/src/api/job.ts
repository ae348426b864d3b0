import type { Pipe } from "@stagelab/scheduler";
import { registerJob } from "./job-registry.js";

export type Key = string | number;

type Records<K, V> = Iterable<readonly [K, V]> | AsyncIterable<readonly [K, V]>;
type Inputs = Readonly<Record<string, MapStage<Key, unknown>>>;
type NoInputs = Record<never, never>;

export interface TaskContext<I extends Inputs = NoInputs> {
  readonly partition: number;
  /** The stage attempt, from 0. */
  readonly attempt: number;
  readonly executor: string;
  /** For each input stage, the records whose keys belong to this partition, in the order they were written. */
  readonly inputs: {
    readonly [Name in keyof I]: I[Name] extends MapStage<infer K, infer V> ? Iterable<[K, V]> : never;
  };
  /** The variant's pipe. */
  readonly pipe: Pipe;
}

interface StageDefinition<I extends Inputs, Output> {
  readonly name: string;
  readonly partitions: number;
  readonly inputs?: I;
  /** Computes one partition. It may run more than once, and only one run counts. */
  run(task: TaskContext<I>): Output | Promise<Output>;
}

export interface MapStage<K extends Key, V> extends StageDefinition<Inputs, Records<K, V>> {
  readonly kind: "map";
  combine?(merged: V, value: V): V;
}

export interface ResultStage<Result> extends StageDefinition<Inputs, Result> {
  readonly kind: "result";
}

export interface Job<Params, Result> {
  readonly module: string | URL;
  readonly build: (params: Params) => ResultStage<Result>;
}

/** A stage whose `[key, value]` records are shuffled by key to the stages that name it as an input. */
export function mapStage<K extends Key, V, I extends Inputs = NoInputs>(
  definition: StageDefinition<I, Records<K, V>> & {
    /**
     * Merges two values of one key, and may change the first. Readers then get each key once.
     * It runs on both sides of the shuffle, so it must be associative.
     */
    readonly combine?: ((merged: NoInfer<V>, value: NoInfer<V>) => NoInfer<V>) | undefined;
  },
): MapStage<K, V> {
  return { ...definition, kind: "map" } as MapStage<K, V>;
}

/** A job's last stage. Each partition returns one value to the driver. */
export function resultStage<Result, I extends Inputs = NoInputs>(
  definition: StageDefinition<I, Result>,
): ResultStage<Result> {
  return { ...definition, kind: "result" } as ResultStage<Result>;
}

/**
 * Call this as `module` loads (pass `import.meta.url`), once for each of its jobs. The driver and each executor
 * call `build`, and must get the same stages.
 */
export function defineJob<Result, Params = undefined>(
  module: string | URL,
  build: (params: Params) => ResultStage<Result>,
): Job<Params, Result> {
  const job = { module, build };
  registerJob(job);
  return job;
}
