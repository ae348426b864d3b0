import { brief, LogBuilder, type TaskMention } from "../model/log-builder.js";
import { attemptOf, isBefore, type SparkLog, type TaskFailure } from "../model/spark-log.js";
import { UNKNOWN } from "../model/task-table.js";
import { DriverJobs } from "./driver-jobs.js";
import type { Groups, Message } from "./driver-messages.js";
import { describeError, opensTraceback, pythonErrorIn } from "./task-errors.js";

const FETCH_FAILED =
  /^FetchFailed\((?:null|BlockManagerId\(([^,]+), ([^,]+), .*?\)), shuffleId=\d+, (?:mapIndex=(-?\d+), )?mapId=(-?\d+)/;
const REPEATED_ERROR = /^(\S+) \(([\s\S]*?)(?:\) \[duplicate \d+\]\s*)?$/;

const copyName = ({ stage, attempt, index, copy }: Groups): string => `${stage}.${attempt}:${index}.${copy}`;

function mentionIn(groups: Groups, launchTime: number): TaskMention {
  return {
    id: Number(groups.id),
    stage: Number(groups.stage),
    attempt: Number(groups.attempt),
    index: Number(groups.index),
    partition: Number(groups.partition ?? UNKNOWN),
    // Before 2.1 these lines name only the host.
    executor: (groups.executor ?? groups.host) as string,
    host: groups.host as string,
    launchTime,
  };
}

/** Reads one application's messages from a driver log at level INFO. */
export class DriverReader {
  readonly builder = new LogBuilder("driver-log");
  private readonly jobs = new DriverJobs(this.builder);
  /** By the name under which a late success is logged, which has no task id. */
  private readonly running = new Map<string, TaskMention>();
  private awaitsPythonError: { error: string } | undefined;
  /** By stage: the failure that the DAG scheduler will name the parent stage for. */
  private readonly firstFetchFailures = new Map<number, TaskFailure & { kind: "fetchFailed" }>();
  /** The DAG scheduler has given up on an executor, and not yet on its files. */
  private keptFiles = false;

  finish(): SparkLog {
    this.jobs.finish();
    return this.builder.finish();
  }

  /** A line that is none of the scheduler's messages. */
  other(line: string, time: number): void {
    this.builder.tick(time);
    const error = this.awaitsPythonError && pythonErrorIn(line);
    if (!this.awaitsPythonError || !error) return;
    this.awaitsPythonError.error = error;
    this.awaitsPythonError = undefined;
  }

  read(message: Message, time: number): void {
    const { builder, jobs } = this;
    const { log } = builder;
    const { groups } = message;
    const executor = groups.executor as string;
    builder.tick(time);
    this.awaitsPythonError = undefined;
    switch (message.kind) {
      case "version":
        log.sparkVersion ??= brief(groups.version as string);
        builder.began();
        break;

      case "registered":
        builder.executorAdded(time, isBefore(log, "2.1.0") ? (groups.host ?? executor) : executor, {
          isReserved: Number(groups.profile) > 0,
        });
        break;
      case "localExecutor":
        builder.executorAdded(time, isBefore(log, "2.1.0") ? "localhost" : "driver");
        break;
      case "executorLost":
      case "executorRetired":
        builder.executorRemoved(time, executor, groups.reason as string);
        break;
      case "executorFailed":
        this.keptFiles = true;
        break;
      case "filesLost":
        this.keptFiles = false;
        builder.happened({ type: "filesLost", time, executor: builder.executor(executor) });
        break;
      case "hostFilesLost":
        builder.happened({ type: "hostFilesLost", time, host: groups.host as string });
        log.settings.set("spark.shuffle.service.enabled", "true");
        if (!groups.worker) log.settings.set("spark.files.fetchFailure.unRegisterOutputOnHost", "true");
        break;
      case "excluded":
        log.excludedExecutors = true;
        break;
      case "taskStarted": {
        const task = mentionIn(groups, time);
        jobs.beforeLaunch(time, task.stage, task.attempt);
        builder.taskStarted(task);
        this.running.set(copyName(groups), task);
        break;
      }
      case "taskFinished":
        this.taskFinished(time, groups);
        break;
      case "taskFinishedAgain": {
        const task = this.running.get(copyName(groups));
        if (task) this.taskEnded(time, groups, task, "succeeded");
        break;
      }
      case "taskLost":
        this.taskEnded(time, groups, mentionIn(groups, Number.NaN), this.failureIn(groups));
        break;
      case "requeued":
      case "bogus": {
        const output = { time, stage: jobs.stageIn(groups), partition: Number(groups.partition) };
        if (message.kind === "bogus") builder.happened({ type: "bogusSuccess", ...output });
        else builder.happened({ type: "requeued", row: UNKNOWN, ...output });
        break;
      }
      case "fetchFailure": {
        const stage = jobs.stageIn(groups);
        const parent = builder.stage(Number(groups.parent));
        const failure = this.firstFetchFailures.get(stage.id);
        builder.addParent(stage, parent);
        if (failure) failure.mapStage = parent;
        break;
      }
      case "eventsDropped":
        log.notes.add("The driver dropped events from its event log. This log is not affected.");
        break;
      case "stopped":
        builder.stopped(time);
        break;
      default:
        if (message.kind === "submitting" && this.keptFiles)
          log.settings.set("spark.shuffle.service.enabled", "true");
        jobs.read(message, time);
    }
  }

  private taskEnded(
    time: number,
    groups: Groups,
    task: TaskMention,
    end: "succeeded" | "killed" | TaskFailure,
  ): number {
    this.running.delete(copyName(groups));
    return this.builder.taskEnded(time, task, end);
  }

  private taskFinished(time: number, groups: Groups): void {
    const { builder } = this;
    const row = this.taskEnded(time, groups, mentionIn(groups, time - Number(groups.took)), "succeeded");
    if (row === UNKNOWN) return;
    const attempt = attemptOf(builder.log, row);
    attempt.tasks = Math.max(attempt.tasks, Number(groups.tasks));
    attempt.lastCount = Number(groups.finished);
    attempt.firstCount ??= { ...builder.now(time), finished: attempt.lastCount };
  }

  private failureIn(groups: Groups): "killed" | TaskFailure {
    const reason = groups.reason as string;
    if (/^Task(Killed|CommitDenied)/.test(reason)) return "killed";
    const fetch = FETCH_FAILED.exec(reason);
    if (fetch) {
      const [, id, host, mapIndex, mapId] = fetch;
      const blamed = id === undefined ? UNKNOWN : this.builder.executor(id, host);
      const failure = { kind: "fetchFailed", blamed, mapPartition: Number(mapIndex ?? mapId) } as const;
      const attempt = this.builder.stage(Number(groups.stage)).attempts.at(-1);
      if (attempt && !attempt.isZombie) this.firstFetchFailures.set(attempt.stage.id, failure);
      return failure;
    }
    if (reason.startsWith("ExecutorLostFailure")) {
      const error = brief(`ExecutorLostFailure: ${reason.split(" Reason: ")[1] ?? ""}`);
      return { kind: "lost", error, counts: !reason.includes("unrelated to the running tasks") };
    }
    const failure = {
      kind: "failed" as const,
      error: describeError(reason.replace(REPEATED_ERROR, "$1: $2")),
    };
    if (opensTraceback(failure.error)) this.awaitsPythonError = failure;
    return failure;
  }
}
