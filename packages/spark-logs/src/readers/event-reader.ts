import { brief, LogBuilder, MAX_STAGE_TASKS, type TaskMention } from "../model/log-builder.js";
import type { Stage, TaskFailure } from "../model/spark-log.js";
import { UNKNOWN } from "../model/task-table.js";
import { describeError } from "./task-errors.js";

type Fields = Readonly<Record<string, unknown>>;

/** The event lacks a field that every release writes. */
class Malformed extends Error {}

const fields = (value: unknown): Fields =>
  typeof value === "object" && value !== null ? (value as Fields) : {};
const list = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);
const text = (value: unknown): string => (typeof value === "string" ? value : "");
const time = (value: unknown): number => (typeof value === "number" && value > 0 ? value : Number.NaN);

function whole(value: unknown, most = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most) return value as number;
  throw new Malformed();
}

const optional = (value: unknown): number =>
  value === undefined || value === UNKNOWN ? UNKNOWN : whole(value, MAX_STAGE_TASKS);

const SETTINGS =
  /^spark\.(task\.(maxFailures|cpus|resource\..*)|stage\.max\w+|locality\.wait.*|shuffle\.service\.enabled|files\.fetchFailure\..*)$/;
const EXCLUSION = /SparkListener(Executor|Node)(Blacklisted|Excluded)/;
const EVENT_NAME = /^\s*\{\s*"Event"\s*:\s*"([^"]*)"/;

/**
 * A launch or a success, as every release from 2.0 on writes it. Nearly all of a large log is such lines, and
 * nearly all of each is metrics that come after these fields. Any other shape goes through `JSON.parse`.
 */
const COMMON_TASK_EVENT = new RegExp(
  String.raw`^\{"Event":"SparkListenerTask(?:Start|End)","Stage ID":(\d{1,9}),"Stage Attempt ID":(\d{1,9}),` +
    String.raw`(?:"Task Type":"(\w+)","Task End Reason":\{"Reason":"Success"\},)?` +
    String.raw`"Task Info":\{"Task ID":(\d{1,15}),"Index":(\d{1,7}),"Attempt":\d+,(?:"Partition ID":(\d{1,7}),)?` +
    String.raw`"Launch Time":(\d+),"Executor ID":"([\w.-]+)","Host":"([\w.:[\]-]+)","Locality":"\w+",` +
    String.raw`"Speculative":\w+,"Getting Result Time":\d+,"Finish Time":(\d+),`,
);
const HEAD_BYTES = 640;
const START_OR_END = '{"Event":"SparkListenerTask'.length;
const CLOSING_BRACE = 0x7d;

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

  private readonly handlers = new Map<string, (event: Fields) => void>(
    Object.entries({
      SparkListenerLogStart: (event) => {
        if (event["Spark Version"]) this.builder.log.sparkVersion = brief(text(event["Spark Version"]));
      },
      SparkListenerEnvironmentUpdate: (event) => {
        for (const [name, value] of Object.entries(fields(event["Spark Properties"]))) {
          if (SETTINGS.test(name)) this.builder.log.settings.set(name, String(value));
        }
      },
      SparkListenerApplicationStart: (event) => {
        this.builder.began();
        this.builder.tick(time(event.Timestamp));
      },
      SparkListenerApplicationEnd: (event) => this.builder.stopped(time(event.Timestamp)),
      SparkListenerExecutorAdded: (event) => {
        const info = fields(event["Executor Info"]);
        const cores = info["Total Cores"];
        this.builder.executorAdded(time(event.Timestamp), text(event["Executor ID"]), {
          host: text(info.Host),
          cores: typeof cores === "number" ? cores : undefined,
          isReserved: Boolean(info["Resource Profile Id"]),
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
      SparkListenerStageCompleted: (event) => this.stageCompleted(fields(event["Stage Info"])),
      SparkListenerTaskStart: (event) => this.builder.taskStarted(mentionIn(event)),
      SparkListenerTaskEnd: (event) => this.taskEnded(event),
    } satisfies Record<string, (event: Fields) => void>),
  );

  /** Whether a line that starts like this has to be parsed. */
  wants(head: string): boolean {
    const name = EVENT_NAME.exec(head)?.[1];
    if (name === undefined) return /^\s*\{/.test(head);
    if (EXCLUSION.test(name)) this.builder.log.excludedExecutors = true;
    return this.handlers.has(name);
  }

  /** Returns whether the line is an event, known or not. */
  read(bytes: Buffer, start: number, end: number, isWhole: boolean): boolean {
    const head = bytes.toString("latin1", start, Math.min(end, start + HEAD_BYTES));
    if (isWhole && bytes[end - 1] === CLOSING_BRACE && this.readCommon(head)) return true;
    if (!this.wants(head)) return EVENT_NAME.test(head);
    try {
      const event = fields(JSON.parse(bytes.toString("utf8", start, end)));
      this.handlers.get(text(event.Event))?.(event);
      return typeof event.Event === "string";
    } catch (error) {
      if (error instanceof SyntaxError || error instanceof Malformed) return false;
      throw error;
    }
  }

  private readCommon(head: string): boolean {
    const match = COMMON_TASK_EVENT.exec(head);
    if (!match) return false;
    const type = match[3];
    if ((type === undefined) !== (head[START_OR_END] === "S")) return false;
    const task: TaskMention = {
      id: Number(match[4]),
      stage: Number(match[1]),
      attempt: Number(match[2]),
      index: Number(match[5]),
      partition: match[6] === undefined ? UNKNOWN : Number(match[6]),
      executor: match[8] as string,
      host: match[9] as string,
      launchTime: time(Number(match[7])),
    };
    if (type === undefined) this.builder.taskStarted(task);
    else {
      this.builder.stage(task.stage).isResult = type === "ResultTask";
      this.builder.taskEnded(time(Number(match[10])), task, "succeeded");
    }
    return true;
  }

  private describeStage(info: Fields): Stage {
    const stage = this.builder.stage(whole(info["Stage ID"]));
    const rdds = list(info["RDD Info"]).map(fields);
    stage.name ??= brief(text(info["Stage Name"]));
    if (typeof rdds[0]?.["RDD ID"] === "number") stage.rdd = rdds[0]["RDD ID"];
    if (rdds.some((rdd) => rdd.Barrier === true) || info["Resource Profile Id"])
      stage.needsSpecialSlots = true;
    for (const parent of list(info["Parent IDs"]))
      this.builder.addParent(stage, this.builder.stage(whole(parent)));
    return stage;
  }

  private jobStarted(event: Fields): void {
    const { builder } = this;
    const job = builder.job(whole(event["Job ID"]));
    job.start = builder.now(time(event["Submission Time"]));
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

  private stageCompleted(info: Fields): void {
    const ended = time(info["Completion Time"]);
    const attempt = this.builder.attempt(
      ended,
      this.describeStage(info).id,
      whole(info["Stage Attempt ID"] ?? 0),
    );
    attempt.tasks = Math.max(attempt.tasks, whole(info["Number of Tasks"], MAX_STAGE_TASKS));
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
      const row = builder.rowOf(task.id);
      builder.happened({
        type: "requeued",
        time: builder.log.endTime,
        stage,
        partition: task.partition,
        row,
      });
    } else builder.taskEnded(time(fields(event["Task Info"])["Finish Time"]), task, this.endOf(reason));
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
        const error = brief(`ExecutorLostFailure: ${text(reason["Loss Reason"])}`);
        return { kind: "lost", error, counts: reason["Exit Caused By App"] !== false };
      }
      default: {
        const parts = [text(reason["Class Name"]) || text(reason.Reason), text(reason.Description)];
        return { kind: "failed", error: describeError(parts.filter(Boolean).join(": ")) };
      }
    }
  }
}
