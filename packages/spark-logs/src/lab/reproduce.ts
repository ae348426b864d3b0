import { RELEASES as MODELLED_RELEASES } from "@stagelab/faults";
import { counted, formatRanges, InputError } from "@stagelab/scheduler";
import { type Outcome, playScenario, SCENARIO_LIMITS, type Scenario, tasksOf } from "@stagelab/simulator";
import { type VariantName, variants } from "@stagelab/variants";
import { affectedJob, type Finding, type Found } from "../analysis/findings.js";
import { isBefore, type Job, keepsFinishedPartitions, type SparkLog } from "../model/spark-log.js";
import { failedCopies } from "../rules/failed-copies.js";
import { type JobShape, shapeOf } from "./job-shape.js";
import { OUTLINED_STAGE, outline } from "./outline.js";
import { transcribe } from "./transcript.js";

/** What the variants do with the scenario of a hang. */
export interface Replay {
  /**
   * A `transcript` retells the job's launches and failures. The others are illustrations, made to hang: an
   * `outline` only loses the same outputs, and a `miniature` loses a few in the same way.
   */
  readonly form: "transcript" | "outline" | "miniature";
  /** The number of the stuck stage in the scenario. */
  readonly stage: number;
  /** The variant nearest to the log's release. */
  readonly model: VariantName;
  /** Whether that variant strands exactly the partitions of the finding. An illustration reproduces nothing. */
  readonly reproduced: boolean;
  readonly variants: readonly {
    readonly variant: VariantName;
    readonly outcome: Outcome["kind"];
    /** Those of the stuck stage. */
    readonly stranded: readonly number[];
  }[];
}

interface Reproduction {
  readonly scenario: Scenario;
  readonly expected: readonly number[];
  readonly form: Replay["form"];
  readonly stage: number;
}

/** These keep a scenario file inside the size that `stagelab run` opens. */
const MAX_TRANSCRIPT_TASKS = 250_000;
const MAX_OUTLINE_PARTITIONS = 1_000_000;
/** Beyond this the replay takes a miniature, so as not to cost more than reading the log. */
const QUICK_REPLAY_TASKS = 20_000;
const MINIATURE_PARTITIONS = 100;
/** `baseline` and most single fixes take quadratic time in a stage's size, so they sit out larger jobs. */
const MAX_QUADRATIC_PARTITIONS = 5000;
const RELEASES: readonly VariantName[] = [
  ...MODELLED_RELEASES.map((release) => `spark-${release}` as const),
  "patched",
];
const FAULTS_OWN = /-(?:buggy|fixed)$/;

function modelOf(log: SparkLog, finding: Finding | undefined): VariantName {
  const isStale = finding?.kind === "stranded-partitions" && (!log.sparkVersion || isBefore(log, "3.0.0"));
  if (isStale || keepsFinishedPartitions(log)) return "spark-2.4.1";
  // Before 2.4.5, only that model still has all of SPARK-30325.
  if (finding?.kind === "idle-stage" && isBefore(log, "2.4.5")) return "spark-2.4.1";
  if (isBefore(log, "3.0.0")) return "spark-2.4.6";
  if (isBefore(log, "4.0.0")) return "spark-3.5.5";
  return isBefore(log, "4.2.0") ? "spark-4.1.2" : "spark-4.3.0";
}

function limitsIn(log: SparkLog, found: Found | undefined): Scenario["conf"] {
  const finding = found?.finding;
  if (found?.attempt && finding?.fault === "ignored-abort") {
    const most = [...failedCopies(log, found.attempt).values()].reduce(
      (max, { length }) => Math.max(max, length),
      0,
    );
    return { "spark.task.maxFailures": String(most) };
  }
  if (finding?.kind === "task-failures") return { "spark.task.maxFailures": String(finding.failures) };
  if (finding?.kind !== "stage-attempts-exhausted") return {};
  return { "spark.stage.maxConsecutiveAttempts": String(finding.limit) };
}

/** The end of the job's last task. Executors that go later, as at shutdown, are no part of the story. */
function endOfStory(log: SparkLog, job: Job, { attempts }: JobShape, found: Found | undefined): number {
  const horizon = Math.min(job.end?.seq ?? log.journal.length, log.stop?.seq ?? log.journal.length);
  if (found?.finding.kind !== "stranded-partitions" || !found.attempt) return horizon;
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

function strandsTheSame(
  { outcome, stranded }: Replay["variants"][number],
  { expected }: Reproduction,
): boolean {
  return outcome === "hung" && formatRanges(stranded) === formatRanges(expected);
}

const partitionsIn = (stages: JobShape["stages"]): number =>
  stages.reduce((sum, stage) => sum + stage.partitions, 0);

function sizeOf({ stages, attempts }: JobShape): number {
  return Math.max(
    partitionsIn(stages),
    attempts.reduce((sum, { rows }) => sum + rows.length, 0),
  );
}

function named(
  form: Replay["form"],
  stage: number,
  script: Omit<Scenario, "name">,
  finding?: Finding,
): Reproduction {
  const about = `${form === "transcript" ? "The transcript" : "An illustration"} of a job in a Spark log${finding ? `, with ${finding.kind} in stage ${stage}` : ""}.`;
  return { form, stage, scenario: { name: "from-log", about, ...script }, expected: finding?.stranded ?? [] };
}

function transcriptsOf(log: SparkLog, job: Job, shape: JobShape, found: Found | undefined): Reproduction[] {
  const variant = variants[modelOf(log, found?.finding)];
  const until = endOfStory(log, job, shape, found);
  const free = transcribe(log, shape, until, variant, "free");
  const all = free.misplaced === 0 ? [free] : [free, transcribe(log, shape, until, variant, "pinned")];
  const stage = (found?.attempt && shape.ids.get(found.attempt.stage)) ?? 0;
  return all
    .sort((a, b) => a.misplaced - b.misplaced)
    .map(({ script }) => named("transcript", stage, script, found?.finding));
}

function miniature(finding: Finding, strandedCount: number): Reproduction {
  const lost = Array.from(
    { length: Math.min(strandedCount, MINIATURE_PARTITIONS) },
    (_, partition) => partition,
  );
  return named("miniature", OUTLINED_STAGE, outline(2 * lost.length, lost), finding);
}

/** The affected job as a scenario. Throws `InputError` if there is none, or it is too large for one. */
export function reproduce(log: SparkLog, found: Found | undefined, purpose: "file" | "replay"): Reproduction {
  const job = affectedJob(log, found?.attempt);
  if (!job) throw new InputError("the log has no stage to make a scenario of");
  const finding = found?.finding;
  const model = modelOf(log, finding);
  const shape = shapeOf(log, job, limitsIn(log, found));
  const size = sizeOf(shape);
  const isTooLarge = size > MAX_TRANSCRIPT_TASKS || shape.stages.length > SCENARIO_LIMITS.stages;

  let fallback: (() => Reproduction) | undefined;
  if (found?.attempt && finding?.kind === "stranded-partitions" && model === "spark-2.4.1") {
    const { stranded, strandedCount } = finding;
    const stageSize = shape.stages[shape.ids.get(found.attempt.stage) as number]?.partitions as number;
    const canOutline = stranded.length > 0 && stageSize <= MAX_OUTLINE_PARTITIONS;
    fallback = () =>
      canOutline
        ? named("outline", OUTLINED_STAGE, outline(stageSize, stranded), finding)
        : miniature(finding, strandedCount);
    if (purpose === "replay" && size > QUICK_REPLAY_TASKS) return miniature(finding, strandedCount);
    if (isTooLarge || stranded.length === 0) return fallback();
  }
  if (isTooLarge) {
    throw new InputError(
      `the job has ${counted(size, "task")} in ${counted(shape.stages.length, "stage")}; a scenario from a log holds ` +
        `up to ${counted(MAX_TRANSCRIPT_TASKS, "task")} in ${counted(SCENARIO_LIMITS.stages, "stage")}`,
    );
  }
  const transcripts = transcriptsOf(log, job, shape, found);
  const best = transcripts[0] as Reproduction;
  if (found?.verdict !== "hung") return best;
  return transcripts.find((one) => strandsTheSame(play(one, model), one)) ?? fallback?.() ?? best;
}

export function replay(log: SparkLog, found: Found): Replay {
  const reproduction = reproduce(log, found, "replay");
  const { form, stage, scenario } = reproduction;
  const model = modelOf(log, found.finding);
  const isSmall = partitionsIn(scenario.stages) <= MAX_QUADRATIC_PARTITIONS;
  const names = isSmall
    ? (Object.keys(variants) as VariantName[]).filter((name) => !FAULTS_OWN.test(name))
    : RELEASES;
  const results = names.map((name) => play(reproduction, name));
  const reproduced =
    form === "transcript" &&
    results.some((result) => result.variant === model && strandsTheSame(result, reproduction));
  return { form, stage, model, reproduced, variants: results };
}
