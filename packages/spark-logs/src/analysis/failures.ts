import { counted } from "@stagelab/scheduler";
import type { LoggedError } from "../errors/logged-error.js";
import { firstWhere } from "../model/partition-list.js";
import type { Attempt, SparkLog } from "../model/spark-log.js";
import { barrierSlots } from "../rules/barrier-slots.js";
import { driverErrors } from "../rules/driver-error.js";
import { driverMemory } from "../rules/driver-memory.js";
import { jobFailed } from "../rules/job-failed.js";
import { failedQueries } from "../rules/query-failed.js";
import { stageAttemptsExhausted } from "../rules/stage-attempts.js";
import { failedStreams } from "../rules/stream-failed.js";
import { taskFailures } from "../rules/task-failures.js";
import { wasCancelled } from "./cancellations.js";
import type { Failure } from "./findings.js";

const COMPARED_CHARACTERS = 60;

/** Each layer that passes an error on may rename its class, and add to its end. */
const gistOf = ({ root }: LoggedError): string =>
  root.replace(/^(?:[\w.$]+: )+/, "").slice(0, COMPARED_CHARACTERS);

function failedJobs(log: SparkLog): Failure[] {
  // Jobs that share a stage end for the same reason.
  const failures = new Map<Attempt | Failure, Failure>();
  for (const job of log.jobs.values()) {
    const { end } = job;
    if (!end || end.succeeded || wasCancelled(job)) continue;
    const failure =
      stageAttemptsExhausted(log, job, end) ?? taskFailures(log, job, end) ?? jobFailed(log, job, end);
    failures.set(failure.attempt ?? failure, failure);
  }
  return [...failures.values()];
}

/** One error is reported by its job, then its query or stream, then the driver. The first says most. */
function merged(first: Failure, again: Failure): Failure {
  const { kind, query, summary } = again.finding;
  const evidence = kind === "stream-failed" ? [summary] : [];
  const { error } = first.finding;
  const finding = {
    ...first.finding,
    query: first.finding.query ?? query,
    evidence: [...new Set([...first.finding.evidence, ...evidence])],
    error: error && { ...error, location: error.location ?? again.error?.location },
  };
  return { ...first, finding, moment: again.moment };
}

function withoutRepeats(failures: readonly Failure[], isJobs: ReadonlySet<Failure>): Failure[] {
  const distinct: Failure[] = [];
  const positions = new Map<string, number>();
  for (const failure of failures) {
    const { error } = failure;
    const keys = error ? [gistOf(error), ...(error.abort ? [error.abort] : [])] : [];
    const earlier = isJobs.has(failure)
      ? undefined
      : keys.map((key) => positions.get(key)).find((at) => at !== undefined);
    const position = earlier ?? distinct.length;
    distinct[position] = earlier === undefined ? failure : merged(distinct[earlier] as Failure, failure);
    for (const key of keys) positions.set(key, position);
  }
  return distinct;
}

export interface Failures {
  /** Nothing began after these. The one that ended the application is first. */
  readonly fatal: readonly Failure[];
  /** The application went on to other work. The latest is first. */
  readonly handled: readonly Failure[];
  readonly notes: readonly string[];
}

export function failuresIn(log: SparkLog): Failures {
  const barrier = barrierSlots(log);
  // The barrier check's own finding says more than that of its job.
  const jobs = failedJobs(log).filter(
    ({ attempt, moment }) => attempt || !barrier || moment.seq < barrier.moment.seq,
  );
  const driver = driverErrors(log);
  const others = [
    barrier ?? [],
    driverMemory(log) ?? [],
    failedQueries(log),
    failedStreams(log),
    driver.failures,
  ].flat();
  const all = [...jobs, ...others].sort((a, b) => a.moment.seq - b.moment.seq);
  const successes = [...log.jobs.values()].flatMap(({ start, end }) =>
    start && end?.succeeded ? [start.seq] : [],
  );
  for (const seq of log.forgottenJobs) successes.push(seq);
  successes.sort((a, b) => a - b);

  const fatal: Failure[] = [];
  const handled: Failure[] = [];
  const notes = [...driver.notes];
  for (const failure of withoutRepeats(all, new Set(jobs)).sort((a, b) => b.moment.seq - a.moment.seq)) {
    const { finding, headline, moment } = failure;
    const later = successes.length - firstWhere(successes, (seq) => seq > moment.seq);
    const wentOn = (log.lastWorkStart?.seq ?? -1) > moment.seq;
    if (!wentOn) fatal.push({ ...failure, finding: { ...finding, handled: false } });
    // Applications probe for tables and paths in this way. No work was lost.
    else if (finding.kind === "query-failed")
      notes.push(`The application carried on after this: ${headline}`);
    else {
      const carriedOn = `The application carried on${later > 0 ? `, and ${counted(later, "later job")} succeeded` : ""}.`;
      handled.push({
        ...failure,
        headline: `${headline} ${carriedOn}`,
        finding: { ...finding, handled: true },
      });
    }
  }
  // One that only gives an exit status says least.
  fatal.sort(
    (a, b) =>
      Number(a.finding.error?.kind === "exit-status") - Number(b.finding.error?.kind === "exit-status"),
  );
  return { fatal, handled, notes };
}
