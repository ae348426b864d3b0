import { availableParallelism, cpus, totalmem } from "node:os";
import type { Ending } from "../workloads/workload.js";

export const FORMAT_VERSION = 1;

export interface Case {
  readonly workload: string;
  readonly variant: string;
  readonly tasks: number;
}

export interface Cost {
  readonly medianMs: number;
  readonly spreadMs: number | null;
}

/** A run that does not finish is not repeated. Its time is how long it took to end that way, and is not a cost. */
export type Measurement =
  | (Ending & { readonly samples: number; readonly medianMs: number; readonly spreadMs: number | null })
  | {
      /** `failed`: its own check failed, or its process gave no answer. `skipped`: it could not end in time. */
      readonly outcome: "failed" | "skipped";
      readonly detail: string;
      readonly samples: 0;
      readonly medianMs: null;
      readonly spreadMs: null;
    };

export type Result = Case &
  Measurement & {
    /** The cost in another process, which is measured only to confirm a small difference. */
    readonly secondProcess?: Cost | undefined;
  };

export interface Machine {
  readonly cpu: string;
  readonly cores: number;
  readonly memoryGiB: number;
  readonly platform: string;
  readonly node: string;
}

/** Time grows as tasks to the power of `exponent`. */
export interface Growth {
  readonly workload: string;
  readonly variant: string;
  readonly exponent: number;
}

/** What `bench --json` prints, and `bench --compare` reads. */
export interface BenchRun {
  readonly version: typeof FORMAT_VERSION;
  readonly machine: Machine;
  readonly results: readonly Result[];
  readonly growth: readonly Growth[];
}

export function thisMachine(): Machine {
  return {
    cpu: cpus()[0]?.model.trim() ?? "unknown CPU",
    cores: availableParallelism(),
    memoryGiB: Math.round(totalmem() / 2 ** 30),
    platform: `${process.platform}-${process.arch}`,
    node: process.version,
  };
}

export const sameCase = (a: Case, b: Case): boolean =>
  a.workload === b.workload && a.variant === b.variant && a.tasks === b.tasks;

/** What a case is set against: the first variant's run of the same workload and size. */
export const referenceOf = <Each extends Case>(which: Each, all: readonly Each[]): Each =>
  all.find(({ workload, tasks }) => workload === which.workload && tasks === which.tasks) ?? which;

/** Whether the case says anything of its variant. */
export const hasOutcome = ({ outcome }: Pick<Result, "outcome">): boolean =>
  outcome !== "failed" && outcome !== "skipped";

export type Timing = Pick<Result, "outcome" | "medianMs" | "spreadMs" | "secondProcess">;

/** Only a run that finished has a cost. */
export function costOf(result: Timing | undefined): Cost | undefined {
  if (result?.outcome !== "finished" || result.medianMs === null) return undefined;
  return { medianMs: result.medianMs, spreadMs: result.spreadMs };
}

export const distinct = <Value>(values: readonly Value[]): Value[] => [...new Set(values)];
