import { brief } from "../../errors/text.js";
import { LogBuilder, MAX_STAGE_TASKS, type TaskMention } from "../../model/log-builder.js";
import { keepSetting } from "../../model/settings.js";
import { attemptOf, type Stage, type TaskFailure } from "../../model/spark-log.js";
import { UNKNOWN } from "../../model/task-table.js";
import { type Fields, fields, type Handlers, list, Malformed, text, time, whole } from "./fields.js";
import { SQL_START, sqlHandlers } from "./sql-events.js";
import { TaskLine } from "./task-line.js";
import { bytesReadByStage, isLongestSoFar, workloadIn } from "./task-metrics.js";
import { jsonOf } from "./trimmed-event.js";

const optional = (value: unknown): number =>
  value === undefined || value === UNKNOWN ? UNKNOWN : whole(value, MAX_STAGE_TASKS);

const EXCLUSION = /SparkListener(Executor|Node)(Blacklisted|Excluded)/;
const EVENT_NAME = /^\s*\{\s*"Event"\s*:\s*"([^"]*)"/;
const OBJECT = /^\s*\{/;
const HEAD_BYTES = 160;
const CLOSING_BRACE = 0x7d;

/** Databricks begins each rolled file with its own event, and numbers them. */
const opensLog = (event: Fields): boolean =>
  event.Event === "SparkListenerLogStart" ||
  (event.Event === "DBCEventLoggingListenerMetadata" && !event["Rollover Number"]);

function mentionIn(event: Fields): TaskMention {
  const info = fields(event["Task Info"]);
  return {
    id: whole(info["Task ID"]),
    stage: whole(event["Stage ID"]),
    attempt: optional(event["Stage Attempt ID"]),
    index: whole(info.Index, MAX_STAGE_TASKS),
    partition: optional(info["Partition ID"]),
    executor: text(info["Executor ID"]),
    host: text(info.Host),
    launchTime: time(info["Launch Time"]),
  };
}

/** Reads the JSON lines that Spark writes for the History Server. */
export class EventReader {
  readonly builder = new LogBuilder("event-log");
  private readonly taskLine = new TaskLine();

  private readonly handlers = new Map<string, Handlers[string]>(
    Object.entries({
      ...sqlHandlers(this.builder),
      SparkListenerLogStart: (event) => this.noteVersion(event),
      DBCEventLoggingListenerMetadata: (event) => this.noteVersion(event),
      SparkListenerEnvironmentUpdate: (event) => {
        for (const [name, value] of Object.entries(fields(event["Spark Properties"])))
          keepSetting(this.builder.log, name, String(value));
      },
      SparkListenerApplicationStart: (event) => {
        this.builder.log.name = brief(text(event["App Name"])) || undefined;
        this.builder.log.id = brief(text(event["App ID"])) || undefined;
        this.builder.log.attempt = Number(event["App Attempt ID"]) || undefined;
        this.builder.began();
        this.builder.tick(time(event.Timestamp));
      },
      SparkListenerApplicationEnd: (event) =>
        this.builder.stopped(time(event.Timestamp), undefined, Number(event.ExitCode)),
      SparkListenerResourceProfileAdded: (event) => {
        const requests = Object.entries(fields(event["Executor Resource Requests"]));
        const wants = requests.map(([name, request]) => `${name}: ${Number(fields(request).Amount)}`);
        this.builder.log.profiles.set(whole(event["Resource Profile Id"]), brief(wants.join(", ")));
      },
      SparkListenerExecutorAdded: (event) => {
        const info = fields(event["Executor Info"]);
        const cores = info["Total Cores"];
        this.builder.executorAdded(time(event.Timestamp), text(event["Executor ID"]), {
          host: text(info.Host),
          cores: typeof cores === "number" ? cores : undefined,
          profile: Number(info["Resource Profile Id"] ?? 0),
        });
      },
      SparkListenerExecutorRemoved: (event) =>
        this.builder.executorRemoved(
          time(event.Timestamp),
          text(event["Executor ID"]),
          text(event["Removed Reason"]),
        ),
      SparkListenerJobStart: (event) => this.jobStarted(event),
      SparkListenerJobEnd: (event) => this.jobEnded(event),
      SparkListenerStageSubmitted: (event) => this.stageSubmitted(fields(event["Stage Info"])),
      SparkListenerStageCompleted: (event, line) => this.stageCompleted(fields(event["Stage Info"]), line),
      SparkListenerTaskStart: (event) => this.builder.taskStarted(mentionIn(event)),
      SparkListenerTaskEnd: (event) => this.taskEnded(event),
    } satisfies Handlers),
  );

  /** Whether all of a long line that starts like this is needed. */
  needsWhole(head: string): boolean {
    const name = EVENT_NAME.exec(head)?.[1];
    return name === undefined ? OBJECT.test(head) : name !== SQL_START && this.handlers.has(name);
  }

  /** Of `another-log`, which opens a second application, nothing has been taken. */
  read(
    bytes: Buffer,
    start: number,
    end: number,
    isWhole: boolean,
  ): "event" | "not-an-event" | "another-log" {
    if (isWhole && bytes[end - 1] === CLOSING_BRACE && this.readTaskLine(bytes, start, end)) return "event";
    const { log } = this.builder;
    const head = bytes.toString("latin1", start, Math.min(end, start + HEAD_BYTES));
    const name = EVENT_NAME.exec(head)?.[1];
    if (name === undefined && !OBJECT.test(head)) return "not-an-event";
    if (name !== undefined && !this.handlers.has(name)) {
      if (EXCLUSION.test(name)) log.excludedExecutors = true;
      return "event";
    }
    try {
      const line = bytes.subarray(start, end);
      const event = fields(JSON.parse(jsonOf(name, line)));
      if (opensLog(event) && (log.hasBeginning || log.stages.size > 0)) return "another-log";
      this.handlers.get(text(event.Event))?.(event, line);
      return typeof event.Event === "string" ? "event" : "not-an-event";
    } catch (error) {
      if (!(error instanceof SyntaxError || error instanceof Malformed)) throw error;
      // The story of the jobs is whole without it.
      return name === SQL_START ? "event" : "not-an-event";
    }
  }

  private readTaskLine(bytes: Buffer, start: number, end: number): boolean {
    const { builder, taskLine: task } = this;
    const kind = task.read(bytes, start, end);
    if (kind === "start") builder.taskStarted(task);
    if (kind !== "success") return kind !== undefined;
    const attempt = builder.attempt(task.finishTime, task.stage, task.attempt);
    if (isLongestSoFar(attempt, task.finishTime - task.launchTime)) return false;
    attempt.stage.isResult = task.isResult;
    builder.taskEnded(task.finishTime, task, "succeeded");
    return true;
  }

  private noteVersion(event: Fields): void {
    if (event["Spark Version"]) this.builder.log.sparkVersion = brief(text(event["Spark Version"]));
  }

  private describeStage(info: Fields): Stage {
    const stage = this.builder.stage(whole(info["Stage ID"]));
    const rdds = list(info["RDD Info"]).map(fields);
    stage.name ??= this.builder.shared(text(info["Stage Name"]));
    if (typeof rdds[0]?.["RDD ID"] === "number") stage.rdd = rdds[0]["RDD ID"];
    if (rdds[0]?.DeterministicLevel) stage.isIndeterminate = rdds[0].DeterministicLevel === "INDETERMINATE";
    if (rdds.some((rdd) => rdd.Barrier === true)) stage.isBarrier = true;
    if (info["Resource Profile Id"]) stage.profile = whole(info["Resource Profile Id"]);
    for (const parent of list(info["Parent IDs"]))
      this.builder.addParent(stage, this.builder.stage(whole(parent)));
    return stage;
  }

  private jobStarted(event: Fields): void {
    const { builder } = this;
    const job = builder.jobStarted(time(event["Submission Time"]), whole(event["Job ID"]));
    job.query = builder.log.queries.get(Number(fields(event.Properties)["spark.sql.execution.id"]));
    for (const info of list(event["Stage Infos"]).map(fields)) {
      const stage = this.describeStage(info);
      if (!info["Stage Attempt ID"]) stage.partitions ??= whole(info["Number of Tasks"], MAX_STAGE_TASKS);
      builder.include(job, stage);
    }
    for (const id of list(event["Stage IDs"])) builder.include(job, builder.stage(whole(id)));
  }

  private jobEnded(event: Fields): void {
    const { builder } = this;
    const job = builder.job(whole(event["Job ID"]));
    const result = fields(event["Job Result"]);
    if (!job.start && builder.log.hasBeginning) builder.gap(`The start of job ${job.id} is not in the log.`);
    const reason = text(fields(result.Exception).Message);
    builder.jobEnded(time(event["Completion Time"]), job, result.Result === "JobSucceeded", reason);
  }

  private stageSubmitted(info: Fields): void {
    const tasks = whole(info["Number of Tasks"], MAX_STAGE_TASKS);
    const number = whole(info["Stage Attempt ID"] ?? 0);
    // Before 2.2 the time is set only after this event is posted.
    const submitted = time(info["Submission Time"]) || this.builder.log.endTime;
    this.builder.attemptSubmitted(submitted, this.describeStage(info), number, tasks);
  }

  private stageCompleted(info: Fields, line: Buffer): void {
    const ended = time(info["Completion Time"]);
    const attempt = this.builder.attempt(
      ended,
      this.describeStage(info).id,
      whole(info["Stage Attempt ID"] ?? 0),
    );
    attempt.tasks = Math.max(attempt.tasks, whole(info["Number of Tasks"], MAX_STAGE_TASKS));
    if (attempt.longest)
      attempt.longest.stageReadBytes = bytesReadByStage(fields(JSON.parse(line.toString())["Stage Info"]));
    const failure = info["Failure Reason"];
    this.builder.attemptEnded(ended, attempt, typeof failure === "string" ? failure : undefined);
  }

  private taskEnded(event: Fields): void {
    const { builder } = this;
    const task = mentionIn(event);
    const reason = fields(event["Task End Reason"]);
    const stage = builder.stage(task.stage);
    stage.isResult = event["Task Type"] === "ResultTask";
    if (reason.Reason === "Resubmitted") {
      // Not a second end: this repeats the details of a task that had succeeded.
      builder.requeued(builder.log.endTime, stage, task.partition, builder.rowOf(task.id));
      return;
    }
    const finished = time(fields(event["Task Info"])["Finish Time"]);
    const row = builder.taskEnded(finished, task, this.endOf(reason));
    const ms = finished - task.launchTime;
    const attempt = row === UNKNOWN ? undefined : attemptOf(builder.log, row);
    if (attempt && event["Task Metrics"] && isLongestSoFar(attempt, ms))
      attempt.longest = { row, ms, ...workloadIn(fields(event["Task Metrics"])) };
  }

  private endOf(reason: Fields): "succeeded" | "killed" | TaskFailure {
    switch (reason.Reason) {
      case "Success":
        return "succeeded";
      case "TaskKilled":
      case "TaskCommitDenied":
        return "killed";
      case "FetchFailed": {
        const { "Executor ID": id, Host: host } = fields(reason["Block Manager Address"]);
        const mapPartition = reason["Map Index"] ?? reason["Map ID"];
        return {
          kind: "fetchFailed",
          blamed: typeof id === "string" ? this.builder.executor(id, text(host)) : UNKNOWN,
          mapPartition: typeof mapPartition === "number" ? mapPartition : UNKNOWN,
        };
      }
      case "ExecutorLostFailure": {
        const error = this.builder.error(`ExecutorLostFailure Reason: ${text(reason["Loss Reason"])}`);
        return { kind: "lost", error, counts: reason["Exit Caused By App"] !== false };
      }
      default: {
        const parts = [text(reason["Class Name"]) || text(reason.Reason), text(reason.Description)];
        const trace = text(reason["Full Stack Trace"]) || parts.filter(Boolean).join(": ");
        return { kind: "failed", error: this.builder.error(trace) };
      }
    }
  }
}
