import { counted, formatCount } from "@stagelab/scheduler";
import { type Finding, type Found, jobOf, subjectOf } from "../analysis/findings.js";
import { cpusPerTask, slotsOf } from "../analysis/free-cores.js";
import type { PendingStage } from "../analysis/pending-stage.js";
import { at, duration, jobName, quoted, some } from "../analysis/wording.js";
import {
  attemptName,
  attemptOf,
  type Executor,
  executorAt,
  hasGap,
  type SparkLog,
} from "../model/spark-log.js";
import { HUNG_FACTOR } from "./no-executors.js";

const MAX_JOBS_SHOWN = 4;

interface Obstacle {
  readonly waitsFor: (Finding & { kind: "waiting-stage" })["waitsFor"];
  readonly what: string;
  readonly cause: string;
  readonly advice: string[];
}

/** Narrows the executors down as the task scheduler does. The first test that leaves too little is what the stage waits for. */
function obstacleTo(
  log: SparkLog,
  { attempt, horizon }: PendingStage,
  running: readonly number[],
): Obstacle | undefined {
  const { profile = 0, isBarrier } = attempt.stage;
  const executorOf = (row: number): Executor => executorAt(log, log.tasks.executor[row] as number);
  // A profile that asks only for tasks' resources runs on the default executors.
  const profiles = new Set([profile, ...attempt.rows.map((row) => executorOf(row).profile ?? 0)]);
  if (profile > 0 && log.profiles.get(profile) === "") profiles.add(0);
  const matching = log.executors.filter(
    (each) =>
      each.cameUp && profiles.has(each.profile ?? 0) && (each.removal?.seq ?? horizon.seq) >= horizon.seq,
  );
  if (matching.length === 0) {
    const wants = log.profiles.get(profile);
    return profile === 0
      ? undefined
      : {
          waitsFor: "profile",
          what: `an executor of resource profile ${profile}${wants ? ` (${wants})` : ""}, and there is none`,
          cause: "A stage runs only on executors that were started for its resource profile.",
          advice: [
            "Check that one host has room for all that the profile asks for, and then the queue or the quota.",
          ],
        };
  }
  const roomy = new Set(matching.filter((each) => profile > 0 || slotsOf(log, each) > 0));
  if (roomy.size === 0) {
    const most = matching.reduce((cores, each) => Math.max(cores, each.cores ?? 0), 0);
    return {
      waitsFor: "larger-executor",
      what: `an executor with ${cpusPerTask(log)} cores, as spark.task.cpus asks, and the largest has ${most}`,
      cause: "A task takes all its cores from one executor, so none can launch.",
      advice: [`Lower spark.task.cpus, or set ${quoted(log, "spark.executor.cores")} at least as high.`],
    };
  }
  const holders = running.filter((row) => roomy.has(executorOf(row)));
  const busy = new Map<Executor, number>();
  for (const executor of holders.map(executorOf)) busy.set(executor, (busy.get(executor) ?? 0) + 1);
  let free = 0;
  for (const each of roomy) free += Math.max(0, (slotsOf(log, each) || 1) - (busy.get(each) ?? 0));
  const areSlotsKnown = profile === 0 && [...roomy].every(({ cores }) => cores);
  const needed = isBarrier && areSlotsKnown ? attempt.tasks : 1;
  if (free >= needed) return undefined;
  const names = new Set(
    holders.map((row) => {
      const holder = attemptOf(log, row);
      return `${jobName(jobOf(holder)).toLowerCase()} (stage ${attemptName(holder)})`;
    }),
  );
  const held = `${counted(holders.length, "task")} of ${some([...names], MAX_JOBS_SHOWN)}`;
  const share =
    "Add executors, or make the other work smaller. Pools in FAIR mode share only the cores that come free.";
  return needed > 1
    ? {
        waitsFor: "barrier-slots",
        what: `${counted(needed, "slot")} at once, and ${formatCount(free)} are free${holders.length > 0 ? ` beside ${held}` : ""}`,
        cause: "A barrier stage launches all its tasks together or none.",
        advice: [
          holders.length > 0 ? share : "Add executors, or repartition to no more tasks than there are slots.",
        ],
      }
    : {
        waitsFor: "free-core",
        what: `a core: ${areSlotsKnown ? "all are held by" : "each executor is busy, with"} ${held}`,
        cause: "Spark never takes a core away from a running task.",
        advice: [share],
      };
}

/** A stage that runs no task because the cluster has no place for one. */
export function waitingStage(log: SparkLog, pending: PendingStage, idleMs: number): Found | undefined {
  const { attempt, horizon, quietSince } = pending;
  const { tasks } = log;
  if (pending.running.size > 0 || !log.hasBeginning || hasGap(log, -1)) return undefined;
  const running: number[] = [];
  for (let row = 0; row < tasks.size; row++)
    if (tasks.outcomeAt(row, horizon.seq) === "running" && !((tasks.start[row] as number) > horizon.time))
      running.push(row);
  const obstacle = obstacleTo(log, pending, running);
  if (!obstacle) return undefined;

  const { what, ...explanation } = obstacle;
  const waitedMs = horizon.time - quietSince || 0;
  const isHung = obstacle.waitsFor === "larger-executor" && waitedMs >= HUNG_FACTOR * idleMs;
  const verb = attempt.end || log.stop ? "had" : "has";
  const stage = `Stage ${attemptName(attempt)} of ${jobName(jobOf(attempt)).toLowerCase()}`;
  const waited = `${stage} ${verb} waited${waitedMs >= 1000 ? ` ${duration(waitedMs)}` : ""} for`;
  return {
    attempt,
    verdict: isHung ? "hung" : undefined,
    headline: `${waited} ${what}.`,
    finding: {
      kind: "waiting-stage",
      ...subjectOf(log, attempt, quietSince),
      waitedSeconds: waitedMs / 1000,
      summary: `${stage} ${verb} no place to run.`,
      evidence: [
        `Starting${at(log, quietSince)}, it waited for ${what}.`,
        `It had launched ${formatCount(pending.launched.size)} of its ${counted(attempt.tasks, "task")}.`,
      ],
      ...explanation,
    },
  };
}
