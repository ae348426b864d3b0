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

export const DURATION = /^(\d{1,9})(ms|s|m|min|h)?$/;
export const CHECKSUM_RETRY = "spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch";
export const IGNORE_DECOMMISSION = "spark.stage.ignoreDecommissionFetchFailure";

const modelledConf = z.object({
  "spark.task.maxFailures": limitSetting,
  "spark.stage.maxConsecutiveAttempts": limitSetting,
  "spark.shuffle.service.enabled": flagSetting,
  "spark.files.fetchFailure.unRegisterOutputOnHost": flagSetting,
  "spark.locality.wait": setting(DURATION, 'must be a time such as "3s" or "500ms"'),
  "spark.speculation": flagSetting,
  "spark.speculation.quantile": setting(/^(0?\.\d+|0|1(\.0+)?)$/, "must be a number from 0 to 1"),
  "spark.speculation.multiplier": setting(/^(\d{1,9}(\.\d+)?|\.\d+)$/, "must be a number of 0 or more"),
  [CHECKSUM_RETRY]: flagSetting,
  [IGNORE_DECOMMISSION]: flagSetting,
});

export const MODELLED_SETTINGS = Object.keys(modelledConf.shape);

const anyValue = z.union([z.string(), z.number(), z.boolean()], {
  error: "must be a string, a number or a boolean",
});
const confSchema = modelledConf.catchall(anyValue.transform(String).optional());

const step = <Op extends string, Shape extends z.ZodRawShape>(op: Op, meaning: string, shape: Shape) =>
  z.strictObject({ op: z.literal(op), ...shape }).describe(meaning);
const queue = z.enum(["dag", "results"]);
const on = label.optional().describe("The executor of the copy that is meant. By default the older copy.");

const stepSchema = z.discriminatedUnion("op", [
  step("offer", "One offer of free cores. Tasks launch only here.", {
    executor: label.optional(),
    cores: index.optional(),
    executors: z
      .record(z.string(), index)
      .optional()
      .describe("In place of executor and cores: the cores of each executor in one round"),
    allFree: z.boolean().optional().describe("Spark's isAllFreeResources"),
  }).superRefine((offer, context) => {
    for (const field of ["executor", "cores"] as const) {
      if ((offer[field] === undefined) === (offer.executors !== undefined)) continue;
      context.addIssue({
        code: "custom",
        path: [field],
        input: offer[field],
        message: "give either executors, or executor and cores",
      });
    }
  }),
  step("succeed", "Each task finishes.", { tasks, on }),
  step("fail", "Each task throws.", { tasks, on }),
  step("killed", "Each task that was asked to stop ends as killed.", { tasks, on }),
  step("fetchFail", "Each task cannot fetch that output from that executor.", {
    tasks,
    mapStage: index,
    mapPartition: index.optional(),
    executor: label.optional(),
    on,
  }),
  step("die", "The executor and its files are gone, and the driver does not know.", { executor: label }),
  step("lose", "The executor is lost and its tasks stop running.", {
    executor: label,
    reason: z.enum(["crash", "preempted", "worker", "decommissioned"]).optional(),
  }),
  step("decommission", "The executor is given notice. Its tasks run on, and it gets no more.", {
    executor: label,
  }),
  step("migrate", "A decommissioning executor copies every shuffle file that it holds to another.", {
    executor: label,
    to: label,
  }),
  step("add", "A new executor registers.", { executor: label, host: label }),
  step("removeWorker", "The cluster manager reports that host's worker gone.", { host: label }),
  step("resubmit", "Every armed resubmit timer fires.", {}),
  step("advance", "Moves the clock, then checks once for speculatable tasks.", { ms: index }),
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
  output: z
    .enum(["indeterminate", "undeclared"], { error: 'must be "indeterminate" or "undeclared"' })
    .optional()
    .describe("Each run of a task gives different output, and the stage says so or does not"),
  barrier: z.boolean().optional().describe("Its tasks launch together or not at all"),
});

const jobSchema = z.strictObject({
  id: index,
  stage: index,
  mapStageOnly: z.boolean().optional().describe("The job only makes the outputs of that map stage"),
});

export const scenarioSchema = z
  .strictObject({
    $schema: z.string().optional(),
    name: z.string().optional(),
    about: z.string().optional(),
    conf: confSchema
      .default({})
      .describe("Spark settings. Only real Spark can play one that is not listed here."),
    stages: z
      .array(stageSchema)
      .min(1, { error: "must have a stage" })
      .describe("Numbered from 0, parents first"),
    jobs: z
      .array(jobSchema)
      .min(1, { error: "must have a job" })
      .optional()
      .describe("Each job's last stage. By default one job, whose result stage is the last."),
    executors: z
      .array(z.strictObject({ id: label, host: label }))
      .describe("Registered before job 0 is submitted"),
    racks: z.record(z.string(), label).optional().describe("The rack of each host"),
    steps: z.array(stepSchema).default([]),
  })
  .meta({ title: "stagelab scenario" });

type Offering<Cores> = { op: "offer"; allFree?: boolean | undefined } & Cores;
export type OfferStep =
  | Offering<{ executor: string; cores: number; executors?: undefined }>
  | Offering<{ executors: Record<string, number>; executor?: undefined; cores?: undefined }>;
export type Step = OfferStep | Exclude<z.output<typeof stepSchema>, { op: "offer" }>;
export type EndStep = Extract<Step, { tasks: string }>;
export type ScenarioStage = z.output<typeof stageSchema>;
export type ScenarioJob = z.output<typeof jobSchema>;
export type Scenario = Omit<z.output<typeof scenarioSchema>, "$schema" | "name" | "steps"> & {
  name: string;
  steps: Step[];
};

/** The JSON Schema of a scenario file. */
export function scenarioJsonSchema(): unknown {
  return z.toJSONSchema(scenarioSchema, { io: "input" });
}
