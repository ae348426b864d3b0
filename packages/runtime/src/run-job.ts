import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import { deserialize, serialize } from "node:v8";
import { InputError } from "@stagelab/scheduler";
import { loadVariant } from "@stagelab/variants";
import { Driver } from "./driver.js";
import type { Job } from "./job.js";
import { type RunOptions, resolveOptions } from "./options.js";
import { planJob, shapeOf } from "./plan.js";
import { IN_EXECUTOR } from "./protocol.js";
import { Scratch } from "./scratch.js";

function pathOf(module: string | URL): string {
  const name = String(module);
  if (name.startsWith("file:")) return fileURLToPath(name);
  if (isAbsolute(name)) return name;
  throw new InputError(`a job's module must be import.meta.url or an absolute path, not ${name}`);
}

/** An executor that starts late must get the parameters that the first ones got. */
function snapshot<Params>(params: Params): Params {
  try {
    return deserialize(serialize(params));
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
  if (typeof job?.build !== "function") throw new InputError("runJob needs a job made by defineJob");
  const options = resolveOptions(runOptions);
  const module = pathOf(job.module);
  const params = snapshot(given as Params);
  const plan = planJob(job.build(snapshot(params)));
  const { scheduling } = await loadVariant(options.variant);
  const scratch = await Scratch.create(options.scratchDirectory);
  try {
    const setup = {
      module,
      params,
      shape: shapeOf(plan),
      variant: options.variant,
      scratch: scratch.directory,
    };
    return (await new Driver(scheduling, plan, setup, scratch, options).run()) as Result[];
  } finally {
    await scratch.close();
  }
}
