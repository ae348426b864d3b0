import { InputError } from "@stagelab/scheduler/errors";
import { entryPath } from "../protocol/entries.js";
import { IN_EXECUTOR } from "../protocol/messages.js";
import { decode, encode } from "../values/copy.js";
import type { Job } from "./job.js";
import { identifyJob } from "./job-registry.js";
import { type RunOptions, resolveOptions } from "./options.js";
import { planJob } from "./plan.js";

function encodeParams(params: unknown): Buffer {
  try {
    return encode(params);
  } catch (error) {
    throw new InputError(`a job's parameters are sent to other processes, and ${(error as Error).message}`);
  }
}

/** Lets one module both define a job and run it, since executors import that module too. */
export const isExecutor: boolean = IN_EXECUTOR in globalThis;

/** Runs a job on child processes, and resolves to the value of each partition of its result stage, in order. */
export async function runJob<Params, Result>(
  job: Job<Params, Result>,
  ...[{ params: given, ...runOptions } = {}]: undefined extends Params
    ? [options?: RunOptions & { readonly params?: NoInfer<Params> }]
    : [options: RunOptions & { readonly params: NoInfer<Params> }]
): Promise<Result[]> {
  if (isExecutor) {
    throw new InputError("runJob was called in an executor; put the call under `if (!isExecutor)`");
  }
  // An executor that starts late must get what the first ones got.
  const launch = { entry: entryPath("#executor-main"), cwd: process.cwd(), env: { ...process.env } };
  const request = { job: identifyJob(job), args: process.argv.slice(2), params: encodeParams(given) };
  const options = resolveOptions(runOptions);
  const plan = planJob(job.build(decode(request.params) as Params));
  // Executors load this module too, and start sooner without the driver.
  const { drive } = await import("../driver/drive.js");
  return (await drive(plan, request, launch, options)) as Result[];
}
