import { counted } from "@stagelab/scheduler";
import { briefReason, executorLosses, explainLosses } from "../analysis/executor-losses.js";
import { type Found, jobOf, subjectOf } from "../analysis/findings.js";
import { lastMoment, type PendingStage } from "../analysis/pending-stage.js";
import { at, duration, jobName, quoted, sentence } from "../analysis/wording.js";
import type { Executor, Moment, SparkLog } from "../model/spark-log.js";

/** Spark's own first warning comes after this long. */
export const NOTICEABLE_MS = 15_000;
/** A cluster may take minutes to find room, so only a far longer wait than `--idle` is a hang. */
export const HUNG_FACTOR = 5;
const MANY_LAUNCH_FAILURES = 3;

interface Story {
  readonly state: string;
  readonly cause: string;
  readonly advice: string[];
}

function neverCame(log: SparkLog, deadAtLaunch: readonly Executor[]): Story {
  const [losses] = executorLosses(log, deadAtLaunch);
  if (losses) {
    return {
      state: sentence(`${counted(deadAtLaunch.length, "executor")} died at launch: ${briefReason(losses)}`),
      cause: "The executors exit before they register with the driver.",
      advice: [
        "Read the stderr of one of them. Look for a bad JVM option, a missing file or class, or a driver address that it cannot reach.",
        ...(explainLosses(log, losses)?.advice ?? []),
      ],
    };
  }
  return {
    state: log.hasBeginning ? "None ever registered." : "None registers in the log.",
    cause: "The cluster manager granted no executor, or none could reach the driver.",
    advice: [
      `Check that one host has room for ${quoted(log, "spark.executor.cores")} and ${quoted(log, "spark.executor.memory")}.`,
      "Check the queue, the quota or the pending pods, and whether other applications hold the cluster.",
    ],
  };
}

function allGone(log: SparkLog, gone: readonly Executor[]): Story {
  const known = explainLosses(log, executorLosses(log, gone)[0]);
  return {
    state: sentence(`The last went for this reason: ${gone.at(-1)?.removal?.reason}`),
    cause: `No executor has replaced those that went.${known ? ` ${known.cause}` : ""}`,
    advice: [
      "Ask the cluster manager why no new executor starts: look at the queue, the quota or the pending pods.",
      ...(known?.advice ?? []),
    ],
  };
}

/** The executors that had come up and gone by then, in order of going. Nothing if one was still there. */
function goneBy(log: SparkLog, horizon: Moment): Executor[] | undefined {
  const came = log.executors.filter(({ cameUp }) => cameUp);
  if (came.some(({ removal }) => !removal || removal.seq >= horizon.seq)) return undefined;
  return came.sort((a, b) => (a.removal?.seq as number) - (b.removal?.seq as number));
}

/** Tasks wait, and there is nowhere to run them. One finding stands for all the stages that wait. */
export function noExecutors(
  log: SparkLog,
  stages: readonly PendingStage[],
  idleMs: number,
): Found | undefined {
  const { starvation } = log.driver;
  const attempt = stages[0]?.attempt;
  const horizon = stages[0]?.horizon ?? lastMoment(log);
  const gone = goneBy(log, horizon);
  const since = attempt?.start.time ?? (starvation?.first.time as number) - NOTICEABLE_MS;
  // Without its beginning a log may lack the executors' arrivals, and at level WARN it lacks the launches too.
  const isStillWarning =
    starvation !== undefined && !(horizon.time - starvation.last.time > 2 * NOTICEABLE_MS);
  if (!gone || !(attempt && log.hasBeginning ? true : isStillWarning && log.tasks.size === 0))
    return undefined;

  const deadAtLaunch = log.executors.filter(({ cameUp, removal }) => !cameUp && removal);
  const waitedMs = horizon.time - Math.max(since, gone.at(-1)?.removal?.time ?? since);
  if (!(waitedMs >= NOTICEABLE_MS || starvation || deadAtLaunch.length >= MANY_LAUNCH_FAILURES))
    return undefined;
  const { state, ...explanation } = gone.length > 0 ? allGone(log, gone) : neverCame(log, deadAtLaunch);
  const had = `had no executor${waitedMs >= 0 ? ` for ${duration(waitedMs)}` : ""}`;
  const isHung = gone.length === 0 && waitedMs >= HUNG_FACTOR * idleMs;
  const warned =
    starvation &&
    `Spark warned ${counted(starvation.count, "time")}, last${at(log, starvation.last.time)}: ${starvation.text}.`;
  return {
    attempt,
    verdict: isHung ? "hung" : undefined,
    headline: `${isHung || !attempt ? jobName(attempt && jobOf(attempt)) : "It"} ${had}. ${state}`,
    finding: {
      kind: "no-executors",
      ...subjectOf(log, attempt, horizon.time - waitedMs),
      waitedSeconds: waitedMs / 1000 || 0,
      summary: `${attempt ? `Stage ${attempt.stage.id}` : "The application"} ${had}.`,
      evidence: [state, ...(warned ? [warned] : [])],
      ...explanation,
    },
  };
}
