import type { Location } from "../api/events.js";

/** Spark's `TaskLocality`. A lower level is more local. */
export const Locality = { process: 0, node: 1, noPreference: 2, rack: 3, any: 4 } as const;
export type Locality = (typeof Locality)[keyof typeof Locality];

/** The executor whose cores are on offer. */
export interface Offerer {
  readonly id: string;
  readonly host: string;
  readonly rack: string | undefined;
}

export interface Placement {
  readonly task: number;
  readonly locality: Locality;
}

/** What a `SpeculatableTasks` queue may ask its task set. */
export interface SpeculationPort {
  preferredLocations(task: number): readonly Location[];
  rackOf(host: string): string | undefined;
  isFinished(task: number): boolean;
  copiesRunning(task: number): number;
  hasAttemptOnHost(task: number, host: string): boolean;
}

/** The tasks of one task set that wait for a speculative copy. */
export interface SpeculatableTasks {
  add(task: number): void;
  has(task: number): boolean;
  /** Removes and returns the most local task for this executor. A task with no preference counts as process-local. */
  take(offerer: Offerer, allowed: Locality): Placement | undefined;
  /** False if the queue is empty. It may be true when the only entries are tasks that have since finished. */
  readonly hasEntries: boolean;
}

/** The policies that decide which running tasks get a speculative copy. */
export interface SpeculationSeams {
  /** Makes a task set's queue of stragglers. SPARK-26755, `TaskSetManager.dequeueSpeculativeTask`. */
  readonly speculatableTasks: (tasks: SpeculationPort) => SpeculatableTasks;
  /** The defaults of `spark.speculation.quantile` and `spark.speculation.multiplier`. SPARK-47087. */
  readonly speculationDefaults: { readonly quantile: number; readonly multiplier: number };
}
