import { counted } from "@stagelab/scheduler";
import { type Failure, subjectOf } from "../analysis/findings.js";
import { duration, quoted } from "../analysis/wording.js";
import { plainError } from "../errors/logged-error.js";
import { millisecondsIn } from "../model/settings.js";
import type { Moment, SparkLog } from "../model/spark-log.js";

const CHECK = "spark.scheduler.barrier.maxConcurrentTasksCheck";
const WARNING = /job (\d+) requires (\d+) slots, but only (\d+) are available\. Will retry up to (\d+)/;
const BARRIER_REFUSAL = /\[SPARK-24819\].*(?:more slots|BarrierJobSlots)|BarrierJobSlotsNumberCheckFailed/;

function report(
  log: SparkLog,
  moment: Moment,
  hasGivenUp: boolean,
  headline: string,
  evidence: string,
): Failure {
  return {
    verdict: hasGivenUp ? "aborted" : undefined,
    headline,
    moment,
    error:
      log.driver.errors.find(({ error }) => BARRIER_REFUSAL.test(error.root))?.error ?? plainError(headline),
    finding: {
      kind: "barrier-slots",
      ...subjectOf(log, undefined, moment.time),
      summary: headline,
      evidence: [evidence],
      cause:
        "A barrier stage starts all its tasks at once, so Spark refuses one that has more tasks than the cluster has slots.",
      advice: [
        `Repartition to no more tasks than there are slots, or raise ${quoted(log, "spark.executor.instances")} or ${quoted(log, "spark.executor.cores")}.`,
      ],
    },
  };
}

/** Spark writes no event for a job that it refuses. All that shows is an application set up for it that ran nothing. */
function fromSettings(log: SparkLog): Failure | undefined {
  const { settings, stop, startTime } = log;
  if (
    !stop ||
    log.lastWorkStart ||
    !(settings.has(`${CHECK}.interval`) || settings.has(`${CHECK}.maxFailures`))
  )
    return undefined;
  const checkMs =
    millisecondsIn(settings.get(`${CHECK}.interval`) ?? "15s", 1000) *
    Number(settings.get(`${CHECK}.maxFailures`) ?? 40);
  if (!(stop.time - startTime >= checkMs)) return undefined;
  return report(
    log,
    stop,
    true,
    "The application ended without running a job, probably because a barrier stage lacked slots.",
    `It set ${CHECK}, and outlasted the ${duration(checkMs)} that the check takes to give up. An event log does not record the refusal itself: the driver's log would confirm it.`,
  );
}

export function barrierSlots(log: SparkLog): Failure | undefined {
  const checks = log.driver.barrierChecks;
  if (!checks) return log.source === "event-log" ? fromSettings(log) : undefined;
  const [, job, needed, available, triesLeft] = WARNING.exec(checks.text) ?? [];
  if (log.jobs.get(Number(job))?.start) return undefined;
  const hasGivenUp = triesLeft === "0" || log.stop !== undefined;
  const state = hasGivenUp ? "never started" : "cannot start";
  const headline = `Job ${job} ${state}: its barrier stage needs ${counted(Number(needed), "slot")}, and there are ${available}.`;
  return report(log, checks.last, hasGivenUp, headline, `Spark checked ${counted(checks.count, "time")}.`);
}
