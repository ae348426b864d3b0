import { formatRanges, InputError } from "@stagelab/scheduler";
import { type Outcome, playScenario, SCENARIO_LIMITS, type Scenario, tasksOf } from "@stagelab/simulator";
import { type VariantName, variants } from "@stagelab/variants";
import { affectedJob, type Finding, type Found } from "../analysis/findings.js";
import { counted } from "../analysis/wording.js";
import { isBefore, type Job, keepsFinishedPartitions, type SparkLog } from "../model/spark-log.js";
import { type JobShape, shapeOf } from "./job-shape.js";
import { outline } from "./outline.js";
import { transcribe } from "./transcript.js";

/** What the variants do with the scenario of a hang. */
export interface Replay {
  /** A `transcript` retells the job's launches and faults. An `outline` only loses the same outputs. */
  readonly form: "transcript" | "outline";
  /** The number of the stuck stage in the scenario. */
  readonly stage: number;
  /** The variant nearest to the log's release. */
  readonly model: VariantName;
  /** Whether that variant strands exactly the partitions of the finding. */
  readonly reproduced: boolean;
  readonly variants: readonly {
    readonly variant: VariantName;
    readonly outcome: Outcome["kind"];
    /** Those of the stuck stage. */
    readonly stranded: readonly number[];
  }[];
}

export interface Reproduction {
  readonly scenario: Scenario;
  readonly form: Replay["form"];
  readonly stage: number;
}

/** Keeps a scenario file well inside the size that `stagelab run` opens. */
const MAX_TRANSCRIPT_TASKS = 250_000;
/** Beyond this an outline is tried first, since a replay should not cost more than reading the log. */
const QUICK_TRANSCRIPT_TASKS = 30_000;
/** `baseline` and most single fixes take quadratic time in a stage's size, so they sit out larger jobs. */
const MAX_QUADRATIC_PARTITIONS = 5000;
const RELEASES: readonly VariantName[] = ["spark-2.4.1", "spark-2.4.6", "spark-4.1.2", "patched"];

function modelOf(log: SparkLog, finding: Finding | undefined): VariantName {
  const isStale = finding?.kind === "stranded-partitions" && (!log.sparkVersion || isBefore(log, "3.0.0"));
  if (isStale || keepsFinishedPartitions(log)) return "spark-2.4.1";
  // Before 2.4.5, only that model still has all of SPARK-30325.
  if (finding?.kind === "idle-stage" && isBefore(log, "2.4.5")) return "spark-2.4.1";
  return isBefore(log, "3.0.0") ? "spark-2.4.6" : "spark-4.1.2";
}

function limitsIn(finding: Finding | undefined): Scenario["conf"] {
  if (finding?.kind === "task-failures") return { "spark.task.maxFailures": String(finding.failures) };
  if (finding?.kind !== "stage-attempts-exhausted") return {};
  return { "spark.stage.maxConsecutiveAttempts": String(finding.limit) };
}

/** The end of the job's last task. Executors that go later, as at shutdown, are no part of the story. */
function lastWord(log: SparkLog, job: Job, { attempts }: JobShape, found: Found | undefined): number {
  const horizon = Math.min(job.end?.seq ?? log.journal.length, log.stop?.seq ?? log.journal.length);
  if (found?.finding.kind !== "stranded-partitions") return horizon;
  let last = found.attempt.start.seq;
  for (const { rows } of attempts)
    for (const row of rows) last = Math.max(last, log.tasks.endSeq[row] as number);
  return Math.min(horizon, last + 1);
}

function play({ scenario, stage }: Reproduction, variant: VariantName): Replay["variants"][number] {
  const { outcome } = playScenario(scenario, variants[variant], { outputs: false }).result;
  const tasks = outcome.kind === "hung" ? outcome.stranded.flatMap((list) => [...tasksOf(list)]) : [];
  const stranded = tasks.filter((task) => task.stage === stage).map(({ partition }) => partition);
  return { variant, outcome: outcome.kind, stranded };
}

function strandsTheSame({ outcome, stranded }: Replay["variants"][number], finding: Finding): boolean {
  return outcome === "hung" && formatRanges(stranded) === formatRanges(finding.stranded);
}

const partitionsIn = (stages: JobShape["stages"]): number =>
  stages.reduce((sum, stage) => sum + stage.partitions, 0);

/** The affected job as a scenario. Throws `InputError` if there is none, or it is too large for one. */
export function reproduce(log: SparkLog, found: Found | undefined): Reproduction {
  const job = affectedJob(log, found);
  if (!job) throw new InputError("the log has no stage to make a scenario of");
  const finding = found?.finding;
  const model = modelOf(log, finding);
  const shape = shapeOf(log, job, limitsIn(finding));
  const stage = (found && shape.ids.get(found.attempt.stage)) ?? 0;
  const size = Math.max(
    partitionsIn(shape.stages),
    shape.attempts.reduce((sum, { rows }) => sum + rows.length, 0),
  );
  const named = (form: Replay["form"], stage: number, script: Omit<Scenario, "name">): Reproduction => {
    const about = `The ${form} of a job in a Spark log${finding ? `, with ${finding.kind} in stage ${stage}` : ""}.`;
    return { form, stage, scenario: { name: "from-log", about, ...script } };
  };

  const stageSize = shape.stages[stage]?.partitions ?? 0;
  const canOutline =
    finding?.kind === "stranded-partitions" &&
    model === "spark-2.4.1" &&
    finding.stranded.length > 0 &&
    stageSize < SCENARIO_LIMITS.partitions - 2;
  const outlined = canOutline ? named("outline", 1, outline(stageSize, finding.stranded)) : undefined;
  if (outlined && size > QUICK_TRANSCRIPT_TASKS) return outlined;
  if (size > MAX_TRANSCRIPT_TASKS || shape.stages.length > SCENARIO_LIMITS.stages) {
    throw new InputError(
      `the job has ${counted(size, "task")} in ${counted(shape.stages.length, "stage")}; a scenario from a log holds ` +
        `up to ${counted(MAX_TRANSCRIPT_TASKS, "task")} in ${counted(SCENARIO_LIMITS.stages, "stage")}`,
    );
  }

  const until = lastWord(log, job, shape, found);
  const free = transcribe(log, shape, until, variants[model], "free");
  const transcripts =
    free.misplaced === 0 ? [free] : [free, transcribe(log, shape, until, variants[model], "pinned")];
  const candidates = transcripts
    .sort((a, b) => a.misplaced - b.misplaced)
    .map(({ script }) => named("transcript", stage, script));
  const best = candidates[0] as Reproduction;
  if (found?.verdict !== "hung") return best;
  return candidates.find((one) => strandsTheSame(play(one, model), found.finding)) ?? outlined ?? best;
}

export function replay(log: SparkLog, { finding }: Found, reproduction: Reproduction): Replay {
  const { form, stage, scenario } = reproduction;
  const model = modelOf(log, finding);
  const isSmall = partitionsIn(scenario.stages) <= MAX_QUADRATIC_PARTITIONS;
  const names = isSmall ? (Object.keys(variants) as VariantName[]) : RELEASES;
  const results = names.map((name) => play(reproduction, name));
  const reproduced = results.some((result) => result.variant === model && strandsTheSame(result, finding));
  return { form, stage, model, reproduced, variants: results };
}
