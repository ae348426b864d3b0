import { pipe as usualPipe } from "@stagelab/fix-pipe";
import { loadVariant } from "@stagelab/variants";
import type { ResolvedOptions } from "../api/options.js";
import { type Plan, shapeOf } from "../api/plan.js";
import type { Setup } from "../protocol/messages.js";
import { Driver } from "./driver.js";
import type { Launch } from "./executor-process.js";
import { Scratch } from "./scratch.js";

/** Runs a planned job, and removes its files however it ends. */
export async function drive(
  plan: Plan,
  request: Pick<Setup, "job" | "args" | "params">,
  launch: Launch,
  options: ResolvedOptions,
): Promise<unknown[]> {
  const { scheduling, pipe } = await loadVariant(options.variant);
  const scratch = await Scratch.create(options.scratchDirectory);
  try {
    const pipeOf = pipe === usualPipe ? undefined : options.variant;
    const setup = { ...request, shape: shapeOf(plan), pipeOf, scratch: scratch.directory };
    const { heartbeatTimeoutMs } = options;
    return await new Driver(
      scheduling,
      plan,
      { ...launch, setup, scratch, heartbeatTimeoutMs },
      options,
    ).run();
  } finally {
    await scratch.close();
  }
}
