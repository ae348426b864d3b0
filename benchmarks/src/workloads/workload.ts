import type { Variant } from "@stagelab/scheduler";

/** How a run ended. A faulty variant's hang or abort is a result, not a failure of the benchmark. */
export type Ending =
  | {
      readonly outcome: "finished" | "aborted" | "crashed" | "error-lost" | "wrong-result";
      readonly detail?: string;
    }
  | { readonly outcome: "hung"; readonly stranded: number; readonly detail?: string };

/** One run. `ms` covers the work that the workload names, without its set-up or its check. */
export type Trial = Ending & { readonly ms: number };

export interface Subject {
  readonly variant: Variant;
  /** The variant's name or path, for another process to load. */
  readonly variantName: string;
  readonly tasks: number;
}

/** Runs a workload once and checks the result. It throws if the result is wrong, and leaves nothing running. */
export type RunWorkload = (subject: Subject) => Trial | Promise<Trial>;
