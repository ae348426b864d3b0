import type { History, PartitionStory } from "./history.js";
import type { OutputLossCause } from "./notes.js";
import type { TaskSetView } from "./views.js";

/** Why nothing will launch a partition that the DAG scheduler waits for. */
export type StrandCause =
  | "pre-marked"
  | "marked-by-other-attempt"
  | "marked-by-late-notice"
  | "requeued-by-old-attempt"
  | "finished-unheard"
  | "not-in-task-set"
  | "miscounted-copies"
  | "dead-task-set"
  | "not-pending"
  | "barrier-lacks-a-task"
  | "waiting-in-barrier";

export type OutputFate =
  { readonly kind: "none" } | { readonly kind: "registered" | OutputLossCause; readonly executor: string };

/** Partitions that are stranded for the same reason, and whose outputs were lost (or kept) in the same way. */
export interface StrandedGroup {
  readonly partitions: number[];
  readonly cause: StrandCause;
  readonly output: OutputFate;
}

export interface StuckStage {
  readonly stage: number;
  readonly attempt: number;
  readonly tasks: number;
  /** How many tasks the task set counts as finished. `finishedForDag` is the DAG scheduler's count of the same. */
  readonly finished: number;
  readonly finishedForDag: number;
  readonly stranded: number[];
  readonly groups: StrandedGroup[];
}

export interface Hang {
  readonly stuck: StuckStage[];
  /** The stages that are waiting for a parent. */
  readonly waiting: number[];
}

export interface StuckTaskSet
  extends Pick<TaskSetView, "attempt" | "finishedCount" | "isZombie" | "stateOf"> {
  readonly partitions: { readonly length: number };
}

/** The state that `describeHang` reads. `Scheduler` implements it, and so does the bridge to real Spark. */
export interface HangSource {
  stages(): Iterable<{
    readonly id: number;
    readonly waiting: boolean;
    readonly barrier?: boolean | undefined;
    readonly running: StuckTaskSet | undefined;
    awaitedPartitions(): Iterable<number>;
  }>;
  outputLocation(stage: number, partition: number): string | undefined;
}

const MARK_CAUSES = {
  record: "pre-marked",
  otherAttempt: "marked-by-other-attempt",
  notice: "marked-by-late-notice",
} as const;

function causeOf(
  set: StuckTaskSet,
  partition: number,
  { marked, requeued }: PartitionStory,
  isPartialBarrier: boolean,
): StrandCause {
  const state = set.stateOf(partition);
  if (state === "finished" && marked?.attempt === set.attempt) return MARK_CAUSES[marked.source];
  if (state === "finished" || state === "absent") {
    if (requeued && requeued.attempt !== set.attempt) return "requeued-by-old-attempt";
    return state === "absent" ? "not-in-task-set" : "finished-unheard";
  }
  if (set.isZombie) return "dead-task-set";
  if (isPartialBarrier) return state === "busy" ? "waiting-in-barrier" : "barrier-lacks-a-task";
  return state === "busy" ? "miscounted-copies" : "not-pending";
}

function describeStage(
  scheduler: HangSource,
  history: History,
  { id: stage, barrier = false }: { readonly id: number; readonly barrier?: boolean | undefined },
  set: StuckTaskSet,
  stranded: number[],
): StuckStage {
  const groups = new Map<string, StrandedGroup>();
  const isPartialBarrier =
    barrier && (set.finishedCount > 0 || stranded.some((partition) => set.stateOf(partition) === "busy"));
  for (const partition of stranded) {
    const story = history.storyOf(stage, partition);
    const cause = causeOf(set, partition, story, isPartialBarrier);
    const holder = scheduler.outputLocation(stage, partition);
    let output: OutputFate = { kind: "none" };
    if (holder !== undefined) output = { kind: "registered", executor: holder };
    else if (story.lost) output = { kind: story.lost.cause, executor: story.lost.executor };
    const key = `${cause} ${output.kind} ${"executor" in output ? output.executor : ""}`;
    const group = groups.get(key) ?? { partitions: [], cause, output };
    group.partitions.push(partition);
    groups.set(key, group);
  }
  const tasks = set.partitions.length;
  const finishedForDag = tasks - stranded.filter((partition) => set.stateOf(partition) !== "absent").length;
  const { attempt, finishedCount: finished } = set;
  return { stage, attempt, tasks, finished, finishedForDag, stranded, groups: [...groups.values()] };
}

/**
 * Describes a hang that the caller has already proved: a job is active, an offer of cores launched nothing, and no
 * task, message or timer is left. `history` must have observed the whole run.
 */
export function describeHang(scheduler: HangSource, history: History): Hang {
  const stages = [...scheduler.stages()].sort((a, b) => a.id - b.id);
  return {
    stuck: stages.flatMap((stage) =>
      stage.running
        ? [describeStage(scheduler, history, stage, stage.running, [...stage.awaitedPartitions()])]
        : [],
    ),
    waiting: stages.filter((stage) => stage.waiting).map((stage) => stage.id),
  };
}
