import type { JobOutcome, OutputLossCause, Retained } from "@stagelab/scheduler";

type TaskRow = [stage: number, attempt: number, partition: number];

/** `notice` and `otherAttempt`: finished, though no copy in this task set succeeded. */
type TaskStanding = "finished" | "notice" | "otherAttempt" | "idle" | "busy";

/** A stage that the DAG scheduler counts as running, and its latest task set. */
export interface RunningStage {
  readonly stage: number;
  readonly attempt: number;
  readonly finishedCount: number;
  readonly isZombie: boolean;
  readonly awaited: number[];
  readonly tasks: [partition: number, standing: TaskStanding][];
}

/** Where the order of a hash table had a say. Reported only for a recording, since finding out is slow. */
export interface HashOrderFlags {
  /** An offer took tasks that Spark had queued in hash order. */
  anyOrder?: true;
  /** It took only some of them. */
  anyChoice?: true;
  /** Hash order may have decided which locality levels a task set waits at from here on. */
  anyLevels?: true;
}

/** What Spark did in answer to some events, as recorder/Bridge.scala writes it. A lone number is a task id. */
export interface Report extends HashOrderFlags {
  readonly submitted?: [stage: number, attempt: number, partitions: number[]][];
  readonly marked?: TaskRow[];
  readonly requeued?: TaskRow[];
  readonly launched?: [...TaskRow, id: number, taskSet: number, speculative: boolean, offer: number][];
  readonly killed?: number[];
  /** Each map output that was registered, moved or, if it has a cause, lost. */
  readonly outputs?: [id: number, cause?: OutputLossCause | "moved", to?: string][];
  readonly results?: number[];
  readonly ended?: [job: number, error?: string][];
  /** With `ended`, since an error names a stage by Spark's id. */
  readonly stageIds?: [spark: number, scenario: number][];
  readonly crash?: { readonly error: string; readonly at: string; readonly message: string };
  /** A name for each thing that Spark told its listeners, its backend, its block manager, its commit coordinator or a task. */
  readonly told?: string[];
  readonly retained?: Partial<Retained>;
  /** These two answer `inspect`. */
  readonly running?: RunningStage[];
  readonly waiting?: number[];
  readonly epoch: number;
  /** The resubmit timers that are armed. */
  readonly timers: number;
  /** Whether some task could launch, if it were offered the right executor at the right time. */
  readonly pending: boolean;
  /** Whether some pending tasks are queued in hash order. */
  readonly hasUnorderedTasks?: true;
}

const ABORTS = [
  ["taskFailures", /Task \d+ in stage (\d+)\.\d+ failed (\d+) times/],
  ["stageAttempts", /Stage (\d+) \([^)]*\) has failed the maximum allowable number of times: (\d+)/],
  ["indeterminate", /(?:cannot rollback the|old attempt succeeded, aborting the stage) \w+Stage (\d+)/],
  ["barrierOffer", /Fail resource offers for barrier stage (\d+)/],
] as const;

/** Reads how a job ended from its error message. `finalStage` stands in where the message names no stage. */
export function outcomeOf(error: string | undefined, { stageIds }: Report, finalStage: number): JobOutcome {
  if (error === undefined) return { kind: "succeeded" };
  const stageOf = (sparkId?: string): number => new Map(stageIds).get(Number(sparkId)) ?? finalStage;
  for (const [reason, pattern] of ABORTS) {
    const [, stage, limit] = pattern.exec(error) ?? [];
    if (stage)
      return { kind: "aborted", reason, stage: stageOf(stage), ...(limit && { limit: Number(limit) }) };
  }
  if (error.includes("cannot rollback a running result stage"))
    return { kind: "aborted", reason: "indeterminate", stage: finalStage };
  if (error.includes("failed barrier ResultStage"))
    return { kind: "aborted", reason: "barrier", stage: finalStage };
  if (/Job \d+ cancelled/.test(error)) return { kind: "cancelled" };
  const message = error.replace(/^Job aborted due to stage failure: /, "").split("\n")[0] as string;
  return { kind: "aborted", reason: "other", stage: stageOf(/Stage (\d+)/.exec(message)?.[1]), message };
}
