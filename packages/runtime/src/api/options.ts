import { availableParallelism, tmpdir } from "node:os";
import { resolve } from "node:path";
import { checkRange, InputError } from "@stagelab/scheduler/errors";
import type { Progress } from "./progress.js";

const MAX_EXECUTORS = 256;

export interface RunOptions {
  /** Processes, each running one task at a time. The default is the number of cores. */
  readonly executors?: number | undefined;
  /** The name of a variant, or the path of a module that exports one. The default is `patched`. */
  readonly variant?: string | undefined;
  readonly signal?: AbortSignal | undefined;
  /** If it throws, the job ends with that error. */
  readonly onProgress?: ((event: Progress) => void) | undefined;
  /** Where the job makes its folder of shuffle files. The default is the system's temporary directory. */
  readonly scratchDirectory?: string | undefined;
  /** The job aborts when one task has failed this often. The default is 4. */
  readonly maxTaskFailures?: number | undefined;
  /** The job aborts when this many attempts of a stage in a row end in a fetch failure. The default is 4. */
  readonly maxConsecutiveAttempts?: number | undefined;
  /** The job aborts when it has lost this many executors. The default is 100. */
  readonly maxExecutorFailures?: number | undefined;
  /** An executor that is stopped for this long, as by SIGSTOP, is replaced. A busy one is not. The default is 10,000. */
  readonly heartbeatTimeoutMs?: number | undefined;
}

export interface ResolvedOptions extends RunOptions {
  readonly executors: number;
  readonly variant: string;
  readonly scratchDirectory: string;
  readonly maxExecutorFailures: number;
  readonly heartbeatTimeoutMs: number;
}

const OPTION_NAMES: readonly string[] = [
  "executors",
  "variant",
  "signal",
  "onProgress",
  "scratchDirectory",
  "maxTaskFailures",
  "maxConsecutiveAttempts",
  "maxExecutorFailures",
  "heartbeatTimeoutMs",
] satisfies (keyof RunOptions)[];

/** The scheduler checks the two limits that are its own. */
export function resolveOptions(options: RunOptions): ResolvedOptions {
  const unknown = Object.keys(options).find((name) => !OPTION_NAMES.includes(name));
  if (unknown !== undefined) {
    throw new InputError(
      `runJob has no option "${unknown}". Choose from: params, ${OPTION_NAMES.join(", ")}`,
    );
  }
  const { executors = Math.min(availableParallelism(), MAX_EXECUTORS) } = options;
  return {
    ...options,
    executors: checkRange("executors", executors, 1, MAX_EXECUTORS),
    variant: options.variant ?? "patched",
    scratchDirectory: resolve(options.scratchDirectory ?? tmpdir()),
    maxExecutorFailures: checkRange("maxExecutorFailures", options.maxExecutorFailures ?? 100, 1),
    heartbeatTimeoutMs: checkRange("heartbeatTimeoutMs", options.heartbeatTimeoutMs ?? 10_000, 100),
  };
}
