import { baseline } from "@stagelab/baseline";
import { withScheduling } from "@stagelab/faults";
import { InputError, type Variant } from "@stagelab/scheduler";
import { z } from "zod";

const policy = z.custom((value) => typeof value === "function", { error: "must be a function" });
const PRE_MARKING = ["beforeJoiningPool", "afterJoiningPool"];

const seams = z.strictObject({
  ...Object.fromEntries(Object.keys(baseline.scheduling).map((seam) => [seam, policy])),
  finishedPartitions: policy.optional(),
  preMarking: z.union([policy, z.enum(PRE_MARKING)], {
    error: `must be one of: ${PRE_MARKING.join(", ")}, or a function`,
  }),
  speculationDefaults: z.object(
    {
      quantile: z.number({ error: "must be a number" }),
      multiplier: z.number({ error: "must be a number" }),
    },
    { error: "must be { quantile, multiplier }" },
  ),
});
const variantSchema = z.object({ scheduling: seams, pipe: policy });

/** A module's types are not checked as it loads, and the core would ignore a misspelt seam. */
export function checkVariant(path: string, value: unknown): Variant {
  const [issue] = variantSchema.safeParse(value).error?.issues ?? [];
  if (!issue) return withScheduling(value as Variant, {});
  if (issue.code === "unrecognized_keys") {
    const names = Object.keys(seams.shape).join(", ");
    throw new InputError(`${path}: scheduling.${issue.keys[0]} is not a seam. The seams are ${names}`);
  }
  if (issue.path.length > 1) throw new InputError(`${path}: ${issue.path.join(".")} ${issue.message}`);
  throw new InputError(`${path}: its default export must be a variant, { scheduling, pipe }`);
}
