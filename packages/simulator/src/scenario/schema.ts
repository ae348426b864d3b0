import { z } from "zod";
import { TASK_LIST_PATTERN } from "./task-list.js";

const whole = (least: number) => {
  const error = `must be a whole number of ${least} or more`;
  return z.int({ error }).min(least, { error });
};
const index = whole(0);
const label = z
  .union([z.string().min(1, { error: "must not be empty" }), z.int()], { error: "must be a string" })
  .transform(String);
const tasks = z
  .string()
  .regex(TASK_LIST_PATTERN, { error: 'must be a task list such as "1.0:0-3,7"' })
  .describe("STAGE.ATTEMPT:PARTITIONS, such as 1.0:0-3,7");

function setting(pattern: RegExp, error: string) {
  return z
    .union([z.string(), z.number(), z.boolean()], { error })
    .transform((value) => String(value).trim().toLowerCase())
    .refine((value) => pattern.test(value), { error })
    .optional();
}
const limitSetting = setting(/^0*[1-9]\d{0,8}$/, "must be a whole number of 1 or more");
const flagSetting = setting(/^(true|false)$/, "must be true or false");

export const confSchema = z.strictObject({
  "spark.task.maxFailures": limitSetting,
  "spark.stage.maxConsecutiveAttempts": limitSetting,
  "spark.shuffle.service.enabled": flagSetting,
  "spark.files.fetchFailure.unRegisterOutputOnHost": flagSetting,
  "spark.locality.wait": setting(/^0(ms|s)?$/, "must be 0, since locality waits are not modelled"),
});

const step = <Op extends string, Shape extends z.ZodRawShape>(op: Op, meaning: string, shape: Shape) =>
  z.strictObject({ op: z.literal(op), ...shape }).describe(meaning);
const queue = z.enum(["dag", "results"]);

const stepSchema = z.discriminatedUnion("op", [
  step("offer", "One offer of free cores. Tasks launch only here.", { executor: label, cores: index }),
  step("succeed", "Each task finishes.", { tasks }),
  step("fail", "Each task throws.", { tasks }),
  step("fetchFail", "Each task cannot fetch that output from that executor.", {
    tasks,
    mapStage: index,
    mapPartition: index.optional(),
    executor: label.optional(),
  }),
  step("lose", "The executor is lost and its tasks stop running.", {
    executor: label,
    reason: z.enum(["crash", "preempted", "worker"]).optional(),
  }),
  step("add", "A new executor registers.", { executor: label, host: label }),
  step("removeWorker", "The cluster manager reports that host's worker gone.", { host: label }),
  step("resubmit", "Every armed resubmit timer fires.", {}),
  step("pause", "Holds a queue.", { queue }),
  step("resume", "Releases a queue.", { queue }),
  step("submit", "Submits a later job.", { job: index }),
  step("cancel", "Cancels a job, by default job 0.", { job: index.optional() }),
]);

export const STEP_OPS = stepSchema.options.map(({ shape }) => shape.op.value);

const stageSchema = z.strictObject({
  id: index,
  partitions: whole(1),
  parents: z.array(index).default([]),
  prefs: z
    .record(z.string(), z.array(z.strictObject({ host: label, executor: label.optional() })))
    .optional()
    .describe("Preferred locations by partition"),
});

export const scenarioSchema = z
  .strictObject({
    $schema: z.string().optional(),
    name: z.string().optional(),
    about: z.string().optional(),
    conf: confSchema.default({}).describe("Spark settings"),
    stages: z
      .array(stageSchema)
      .min(1, { error: "must have a stage" })
      .describe("Numbered from 0, parents first"),
    jobs: z
      .array(z.strictObject({ id: index, stage: index }))
      .min(1, { error: "must have a job" })
      .optional()
      .describe("Each job's result stage. By default one job, whose result stage is the last."),
    executors: z
      .array(z.strictObject({ id: label, host: label }))
      .describe("Registered before job 0 is submitted"),
    racks: z.record(z.string(), label).optional().describe("The rack of each host"),
    steps: z.array(stepSchema).default([]),
  })
  .meta({ title: "stagelab scenario" });

export type Step = z.output<typeof stepSchema>;
export type ScenarioStage = z.output<typeof stageSchema>;
export type Scenario = Omit<z.output<typeof scenarioSchema>, "$schema" | "name"> & { name: string };

/** The JSON Schema of a scenario file. */
export function scenarioJsonSchema(): unknown {
  return z.toJSONSchema(scenarioSchema, { io: "input" });
}
