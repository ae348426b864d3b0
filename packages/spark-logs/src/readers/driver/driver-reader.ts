import { LogBuilder, type TaskMention } from "../../model/log-builder.js";
import { attemptOf, executorAt, isBefore, type SparkLog, type TaskFailure } from "../../model/spark-log.js";
import { UNKNOWN } from "../../model/task-table.js";
import { ApplicationReports } from "./application-reports.js";
import type { Entry } from "./entries.js";
import { DriverJobs } from "./jobs.js";
import type { Groups, Message } from "./messages.js";

const FETCH_FAILED =
  /^FetchFailed\((?:null|BlockManagerId\(([^,]+), ([^,]+), .*?\)), shuffleId=\d+, (?:mapIndex=(-?\d+), )?mapId=(-?\d+)/;
const REPEATED_ERROR = /^(\S+) \(([\s\S]*)\) \[duplicate \d+\][\s\S]*/;

/** An abort in one of these is one that was logged before, or that a task met in a job of its own. */
const QUOTES_OTHERS: ReadonlySet<Message["kind"]> = new Set(["echo", "taskLost", "streamEnded"]);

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

/** Reads one application's messages from a driver log. */
export class DriverReader {
  readonly builder = new LogBuilder("driver-log");
  private readonly jobs = new DriverJobs(this.builder);
  /** By the name under which a late success is logged, which has no task id. */
  private readonly running = new Map<string, TaskMention>();
  private readonly reports = new ApplicationReports(this.builder);
  /** By stage: the failure that the DAG scheduler will name the parent stage for. */
  private readonly firstFetchFailures = new Map<number, TaskFailure & { kind: "fetchFailed" }>();
  /** The DAG scheduler has given up on an executor, and not yet on its files. */
  private keptFiles = false;
  /** Only then does the loss of a host's files give a setting away. */
  private followsFetchFailure = false;

  finish(): SparkLog {
    this.jobs.finish();
    return this.builder.finish();
  }

  /** An entry that is none of Spark's known messages. */
  other(entry: Entry, time: number): void {
    this.builder.tick(time);
    this.reports.countLevel(entry);
    if (entry.text.includes("Job aborted due")) this.jobs.aborted(this.builder.log.endTime, entry.text);
  }

  /** An exception that the application printed. */
  printed({ kind, text }: Entry): void {
    const { endTime } = this.builder.log;
    this.jobs.aborted(endTime, text);
    this.reports.exception(endTime, text, kind === "uncaught");
  }

  read(entry: Entry, message: Message, time: number): void {
    const { builder, jobs } = this;
    const { log } = builder;
    const { groups } = message;
    const executor = groups.executor as string;
    builder.tick(time);
    this.reports.countLevel(entry);
    switch (message.kind) {
      case "registered":
        builder.executorAdded(time, isBefore(log, "2.1.0") ? (groups.host ?? executor) : executor, {
          profile: Number(groups.profile ?? 0),
        });
        break;
      case "granted":
        // The cores say how many tasks fit only if the log also says how many a task takes.
        if (log.settings.has("spark.task.cpus"))
          executorAt(log, builder.executor(executor)).cores = Number(groups.cores);
        break;
      case "checksumChanged":
        log.driver.changedOutputs.add(builder.rowOf(Number(groups.id)));
        break;
      case "barrierSync":
        this.barrierSync(time, builder.rowOf(Number(groups.id)), groups);
        break;
      case "localExecutor":
        builder.executorAdded(time, isBefore(log, "2.1.0") ? "localhost" : "driver");
        break;
      case "executorLost":
      case "executorRetired":
        this.followsFetchFailure = false;
        executorAt(log, builder.executor(executor)).cameUp = true;
        builder.executorRemoved(time, executor, groups.reason as string);
        break;
      case "launchFailed":
      case "containerFailed":
        // The loss of an executor that had registered has a line of its own.
        if (!executorAt(log, builder.executor(executor)).cameUp)
          builder.executorRemoved(time, executor, groups.reason as string);
        break;
      case "unnamedContainerFailed":
        if (!log.executors.some(({ cameUp }) => cameUp))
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
        this.keptFiles = false;
        builder.happened({ type: "hostFilesLost", time, host: groups.host as string });
        if (groups.worker || !this.followsFetchFailure) break;
        log.settings.set("spark.shuffle.service.enabled", "true");
        log.settings.set("spark.files.fetchFailure.unRegisterOutputOnHost", "true");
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
        else builder.requeued(time, output.stage, output.partition, UNKNOWN);
        break;
      }
      case "fetchFailure": {
        const stage = jobs.stageIn(groups);
        const parent = builder.stage(Number(groups.parent));
        const failure = this.firstFetchFailures.get(stage.id);
        builder.addParent(stage, parent);
        this.followsFetchFailure = true;
        if (failure) failure.mapStage = parent;
        break;
      }
      default:
        if (message.kind === "submitting" && this.keptFiles)
          log.settings.set("spark.shuffle.service.enabled", "true");
        if (!this.reports.read(message, time)) jobs.read(message, time);
    }
    // A shell prints an exception straight after whatever was logged last.
    if (!QUOTES_OTHERS.has(message.kind) && entry.text.includes("SparkException: Job aborted due"))
      jobs.aborted(time, entry.text);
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

  private barrierSync(time: number, row: number, { arrived, expected }: Groups): void {
    if (row === UNKNOWN) return;
    const attempt = attemptOf(this.builder.log, row);
    attempt.stage.isBarrier = true;
    attempt.sync ??= { time, expected: Number(expected), arrived: new Set() };
    attempt.sync.arrived.add(row);
    if (arrived === expected) attempt.sync = undefined;
  }

  private taskFinished(time: number, groups: Groups): void {
    const { builder } = this;
    const row = this.taskEnded(time, groups, mentionIn(groups, time - Number(groups.took)), "succeeded");
    if (row === UNKNOWN) return;
    const attempt = attemptOf(builder.log, row);
    builder.log.tasks.duration[row] = Number(groups.took);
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
    const error = this.builder.error(reason.replace(REPEATED_ERROR, "$1: $2"));
    return reason.startsWith("ExecutorLostFailure")
      ? { kind: "lost", error, counts: !reason.includes("unrelated to the running tasks") }
      : { kind: "failed", error };
  }
}
