import { isCancellation } from "../model/log-builder.js";
import { isBefore, type Job, type Moment, type SparkLog } from "../model/spark-log.js";
import { at, jobName } from "./wording.js";

/** Adaptive execution cancels the stages that a new plan does not need, and a stream's stop cancels its batch. */
const SPARKS_OWN = /adaptive query execution|\bAQE\b|Query .* was stopped/i;
const RUN_ID = /job group (\S+)/;
/** The hook runs this soon after an application's last line. */
const PROMPT_EXIT_MS = 2000;

export const wasCancelled = ({ end }: Job): boolean =>
  end !== undefined && !end.succeeded && isCancellation(end.reason ?? "");

/** Sorts an application's cancelled jobs into those that were part of its work and the one that ended it. */
export class Cancellations {
  private readonly lastSuccess: Moment | undefined;
  private readonly hasOpenJob: boolean = false;

  constructor(private readonly log: SparkLog) {
    for (const { end } of log.jobs.values()) {
      if (!end) this.hasOpenJob = true;
      else if (end.succeeded && end.seq > (this.lastSuccess?.seq ?? -1)) this.lastSuccess = end;
    }
  }

  /** Spark cancelled it as no longer needed, or the application carried on. */
  isHealthy(job: Job): boolean {
    if (!job.end || !wasCancelled(job)) return false;
    const byShutdown = this.isByShutdown(job);
    if (!byShutdown && (this.hasOpenJob || job.end.seq < (this.lastSuccess?.seq ?? -1))) return true;
    if (SPARKS_OWN.test(job.end.reason ?? "") || this.outlivedItsQuery(job)) return true;
    const stream = job.query?.stream ?? this.log.streams.get(RUN_ID.exec(job.end.reason ?? "")?.[1] ?? "");
    if (stream?.end && !stream.end.error && !byShutdown) return true;
    return byShutdown && this.log.stop?.by === "application" && this.isLeftBehind(job);
  }

  /** Under the shutdown hook, a map stage that was left behind looks like one that a signal cut off. */
  isAmbiguous(job: Job): boolean {
    const { stop } = this.log;
    const sinceSuccess = (stop?.time as number) - (this.lastSuccess?.time as number);
    return this.isByShutdown(job) && this.isLeftBehind(job) && sinceSuccess <= PROMPT_EXIT_MS;
  }

  describe(job: Job): string {
    const { log } = this;
    const { time, reason = "" } = job.end as NonNullable<Job["end"]>;
    const cancelled = `${jobName(job)} was cancelled${at(log, time)}`;
    if (!this.isByShutdown(job)) {
      const why = reason.replace(/^.*?cancelled\s*|\s*SQLSTATE.*/g, "");
      return `${cancelled}${why ? ` (${why})` : ", on request"}.`;
    }
    if (log.stop?.by === "shutdown-hook")
      return `${cancelled}: the driver got a signal, or exited while it ran.`;
    return `${cancelled}, ${log.stop?.by ? "by the application's own stop()" : "when the application was stopped"}.`;
  }

  private isByShutdown({ end }: Job): boolean {
    const { stop } = this.log;
    return /shut down/.test(end?.reason ?? "") || (stop !== undefined && (end?.seq as number) > stop.seq);
  }

  /** Before 3.4 a query's end does not say whether it failed, so only an end that came first shows success. */
  private outlivedItsQuery({ query, end }: Job): boolean {
    const { log } = this;
    if (!query?.end || query.end.error || (log.stop && query.end.seq > log.stop.seq)) return false;
    return query.end.seq < (end?.seq as number) || !isBefore(log, "3.4.0");
  }

  /** A driver log has no queries. There, an adaptive plan shows only as a map stage that another job overtook. */
  private isLeftBehind({ isMapStageJob, start }: Job): boolean {
    return isMapStageJob === true && (start?.seq as number) < (this.lastSuccess?.seq ?? -1);
  }
}
