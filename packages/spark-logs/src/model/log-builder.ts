import { type LoggedError, parseError } from "../errors/logged-error.js";
import { brief, lossReason } from "../errors/text.js";
import { noReports, type Stop } from "./application.js";
import { Forgetting } from "./forgetting.js";
import { type Happening, Journal } from "./journal.js";
import { resolvePartitions } from "./resolve-partitions.js";
import { RowsById } from "./rows-by-id.js";
import {
  type Attempt,
  type AttemptEnd,
  attemptName,
  type Executor,
  executorAt,
  type Job,
  type Moment,
  type SparkLog,
  type Stage,
  type TaskFailure,
} from "./spark-log.js";
import { type TaskOutcome, TaskTable, UNKNOWN } from "./task-table.js";

/** What both kinds of log say about a task whenever they mention it. */
export interface TaskMention {
  readonly id: number;
  readonly stage: number;
  readonly attempt: number;
  readonly index: number;
  readonly partition: number;
  readonly executor: string;
  readonly host: string;
  readonly launchTime: number;
}

/** Far above any real stage, so a larger count or index is damage. */
export const MAX_STAGE_TASKS = 20_000_000;
const MAX_SHARED_TEXTS = 10_000;
const SHORT_LIST = 8;

export function isCancellation(reason: string): boolean {
  return /^(\[SPARK_JOB_CANCELLED\] )?(Job|Stage)( \d+)? cancelled/.test(reason);
}

export function isFetchFailure(reason: string): boolean {
  return /^[\w.]*FetchFailedException/.test(reason);
}

/** `push` reserves room for 16 more, and a streaming application's log has several short lists for each job. */
function appended<Item>(list: Item[], item: Item): Item[] {
  if (list.length < SHORT_LIST) return list.concat([item]);
  list.push(item);
  return list;
}

/** Turns what a reader finds into the model, and notices when it does not add up. */
export class LogBuilder {
  readonly log: SparkLog;
  private readonly executorPositions = new Map<string, number>();
  private readonly rows = new RowsById();
  private readonly forgetting: Forgetting;
  private readonly sharedTexts = new Map<string, string>();
  private readonly sharedErrors = new Map<string, LoggedError>();
  private lastAttempt: Attempt | undefined;
  private nextTaskId = UNKNOWN;
  private firstTaskId = Number.POSITIVE_INFINITY;

  constructor(source: SparkLog["source"]) {
    const attempts: Attempt[] = [];
    this.log = {
      source,
      file: "",
      settings: new Map(),
      executors: [],
      profiles: new Map(),
      jobs: new Map(),
      forgottenJobs: [],
      stages: new Map(),
      attempts,
      queries: new Map(),
      streams: new Map(),
      driver: noReports(),
      tasks: new TaskTable(),
      failures: new Map(),
      journal: new Journal(attempts),
      gaps: [],
      notes: new Set(),
      hasBeginning: false,
      excludedExecutors: false,
      startTime: Number.NaN,
      endTime: Number.NaN,
    };
    this.forgetting = new Forgetting(this.log);
  }

  finish(): SparkLog {
    resolvePartitions(this.log);
    return this.log;
  }

  now(time: number): Moment {
    this.tick(time);
    return { seq: this.log.journal.length, time };
  }

  /** A moment with a place of its own, so that it is ordered even among things that involve no task. */
  mark(time: number): Moment {
    this.tick(time);
    return { seq: this.log.journal.mark(), time };
  }

  /** The first line of a name that many stages or queries may have, held once. */
  shared(text: string): string {
    const known = this.sharedTexts.get(text);
    if (known !== undefined) return known;
    const line = brief(text);
    if (line === text && this.sharedTexts.size < MAX_SHARED_TEXTS) this.sharedTexts.set(line, line);
    return line;
  }

  /** Thousands of tasks may fail alike, and then have one object. */
  error(text: string): LoggedError {
    const error = parseError(text);
    const key = `${error.abort}\n${error.root}\n${error.location}`;
    if (!this.sharedErrors.has(key)) this.sharedErrors.set(key, error);
    return this.sharedErrors.get(key) as LoggedError;
  }

  tick(time: number): void {
    const { log } = this;
    if (!(time > 0)) return;
    if (!(log.startTime <= time)) log.startTime = time;
    if (!(log.endTime >= time)) log.endTime = time;
  }

  happened(happening: Happening): void {
    if ("time" in happening) this.tick(happening.time);
    this.log.journal.happened(happening);
  }

  gap(what: string): void {
    const { gaps, journal } = this.log;
    if (gaps.at(-1)?.seq !== journal.length || gaps.length < 100) gaps.push({ seq: journal.length, what });
  }

  began(): void {
    this.log.hasBeginning = true;
    if (this.nextTaskId === UNKNOWN) this.nextTaskId = 0;
  }

  stopped(time: number, by?: Stop["by"], exitCode = 0): void {
    this.log.stop ??= { ...this.mark(time), by };
    if (exitCode) this.log.stop.exitCode = exitCode;
  }

  executor(id: string, host?: string): number {
    let position = this.executorPositions.get(id);
    if (position === undefined) {
      position = this.log.executors.push({ id: brief(id) }) - 1;
      this.executorPositions.set(id, position);
    }
    if (host) (this.log.executors[position] as Executor).host ??= brief(host);
    return position;
  }

  executorAdded(
    time: number,
    id: string,
    { host, ...room }: Omit<Executor, "id" | "removal" | "cameUp"> = {},
  ): void {
    const executor = this.executor(id, host);
    Object.assign(executorAt(this.log, executor), room, { cameUp: true });
    this.happened({ type: "executorAdded", time, executor });
  }

  executorRemoved(time: number, id: string, reason: string): void {
    const executor = this.executor(id);
    const known = executorAt(this.log, executor);
    if (known.removal) return;
    known.removal = { ...this.now(time), reason: lossReason(reason) };
    this.happened({ type: "executorRemoved", time, executor });
  }

  stage(id: number): Stage {
    let stage = this.log.stages.get(id);
    if (!stage) {
      stage = {
        id,
        attempts: [],
        jobs: [],
        parents: [],
        name: undefined,
        isResult: undefined,
        partitions: undefined,
        rdd: undefined,
      };
      this.log.stages.set(id, stage);
    }
    return stage;
  }

  job(id: number): Job {
    const job = this.log.jobs.get(id) ?? {
      id,
      stages: [],
      start: undefined,
      end: undefined,
      query: undefined,
    };
    this.log.jobs.set(id, job);
    return job;
  }

  jobStarted(time: number, id: number): Job {
    const job = this.job(id);
    job.start ??= this.mark(time);
    this.log.lastWorkStart = job.start;
    return job;
  }

  include(job: Job, stage: Stage): void {
    if (job.stages.length < stage.jobs.length ? job.stages.includes(stage) : stage.jobs.includes(job)) return;
    stage.jobs = appended(stage.jobs, job);
    job.stages = appended(job.stages, stage);
  }

  addParent(stage: Stage, parent: Stage): void {
    if (!stage.parents.includes(parent)) stage.parents = appended(stage.parents, parent);
  }

  jobEnded(time: number, job: Job, succeeded: boolean, reason?: string): void {
    // A request to cancel can come too late.
    if (!job.end || (succeeded && !job.end.succeeded)) {
      job.end = { seq: this.mark(time).seq, time, succeeded };
      if (succeeded) this.forgetting.succeeded(job);
    }
    const { end } = job;
    if (!reason || end.succeeded || end.error) return;
    if (isCancellation(reason)) {
      // A request to cancel comes before the reason for it.
      if (end.reason === undefined || /^Job \d+ cancelled$/.test(end.reason)) end.reason = brief(reason);
    } else if (!isCancellation(end.reason ?? "")) {
      end.error = this.error(reason);
      end.reason = end.error.abort ?? end.reason ?? brief(reason);
    }
  }

  requeued(time: number, stage: Stage, partition: number, row: number): void {
    stage.requeues ??= [];
    stage.requeues.push({ ...this.mark(time), partition, row });
  }

  findAttempt(stage: Stage, number: number): Attempt | undefined {
    return stage.attempts.findLast((attempt) => attempt.number === number);
  }

  attemptSubmitted(time: number, stage: Stage, number: number, tasks: number): Attempt {
    const attempt = this.findAttempt(stage, number) ?? this.addAttempt(time, stage, number, true);
    attempt.tasks = Math.max(attempt.tasks, tasks);
    return attempt;
  }

  /** The attempt, made up on the spot if the log lacks its submission. */
  attempt(time: number, stageId: number, number: number): Attempt {
    // Task after task belongs to the same one.
    if (this.lastAttempt?.stage.id === stageId && this.lastAttempt.number === number) return this.lastAttempt;
    const stage = this.stage(stageId);
    // Spark 2 gives a task's start the attempt -1 once it has forgotten the stage.
    const known = number < 0 ? stage.attempts.at(-1) : this.findAttempt(stage, number);
    this.lastAttempt = known;
    if (known) return known;
    const attempt = this.addAttempt(time, stage, Math.max(0, number), false);
    if (this.log.hasBeginning) this.gap(`The submission of stage ${attemptName(attempt)} is not in the log.`);
    return attempt;
  }

  attemptEnded(time: number, attempt: Attempt, failure?: string): void {
    if (attempt.end) return;
    const reason = failure === undefined ? "" : brief(failure);
    let how: AttemptEnd["how"] = "aborted";
    if (failure === undefined) how = "finished";
    else if (isCancellation(reason)) how = "cancelled";
    else if (isFetchFailure(reason)) how = "fetchFailed";
    else if (attempt.isZombie && !reason.startsWith("Job aborted")) how = "fetchFailed";
    if (how === "finished") this.checkSuccesses(attempt);
    attempt.end = { seq: this.now(time).seq, time, how, reason };
    this.happened({ type: "attemptEnded", attempt });
  }

  rowOf(taskId: number): number {
    return this.rows.get(taskId);
  }

  taskStarted(task: TaskMention): void {
    if (this.rowOf(task.id) !== UNKNOWN) return;
    const { id } = task;
    const next = this.nextTaskId;
    // Spark numbers launches consecutively, so a jump counts the ones that were dropped.
    if (next !== UNKNOWN && id > next) {
      const which = id === next + 1 ? `launch of TID ${next} is` : `launches of TIDs ${next}-${id - 1} are`;
      this.gap(`The ${which} not in the log.`);
    }
    this.nextTaskId = Math.max(next, id + 1);
    this.firstTaskId = Math.min(this.firstTaskId, id);
    this.addTask(task);
  }

  /** Returns the task's row, or `UNKNOWN` if it had ended already. */
  taskEnded(time: number, task: TaskMention, end: "succeeded" | "killed" | TaskFailure): number {
    const { tasks, journal, failures, hasBeginning } = this.log;
    let row = this.rowOf(task.id);
    if (row === UNKNOWN) {
      if (hasBeginning || task.id > this.firstTaskId)
        this.gap(`The launch of TID ${task.id} is not in the log.`);
      row = this.addTask(task);
    }
    if (tasks.outcomeOf(row) !== "running") return UNKNOWN;
    const attempt = this.attempt(time, task.stage, task.attempt);
    this.moveTo(attempt, row);
    const outcome: TaskOutcome = typeof end === "string" ? end : end.kind;
    if (typeof end !== "string") failures.set(row, end);
    if (outcome === "fetchFailed") attempt.isZombie = true;
    this.tick(time);
    tasks.finish(row, outcome, time, journal.ended(row));
    return row;
  }

  private addTask(task: TaskMention): number {
    const { tasks, journal } = this.log;
    const attempt = this.attempt(task.launchTime, task.stage, task.attempt);
    const executor = this.executor(task.executor, task.host);
    executorAt(this.log, executor).cameUp = true;
    const row = tasks.add(attempt.position, task.index, task.partition, executor, task.launchTime);
    this.rows.set(task.id, row);
    attempt.rows = appended(attempt.rows, row);
    attempt.tasks = Math.max(attempt.tasks, task.index + 1);
    this.tick(task.launchTime);
    journal.started(row);
    return row;
  }

  /** Spark 2 logs a start under the stage's latest attempt, which a zombie's task may not belong to. */
  private moveTo(attempt: Attempt, row: number): void {
    const { tasks, attempts } = this.log;
    if (tasks.attempt[row] === attempt.position) return;
    const { rows } = attempts[tasks.attempt[row] as number] as Attempt;
    rows.splice(rows.lastIndexOf(row), 1);
    attempt.rows.push(row);
    attempt.tasks = Math.max(attempt.tasks, (tasks.index[row] as number) + 1);
    tasks.attempt[row] = attempt.position;
  }

  private addAttempt(time: number, stage: Stage, number: number, sawSubmission: boolean): Attempt {
    const { attempts } = this.log;
    const start = this.now(time);
    const position = attempts.length;
    const attempt: Attempt = {
      position,
      stage,
      number,
      rows: [],
      tasks: 0,
      start,
      sawSubmission,
      isZombie: false,
      end: undefined,
    };
    attempts.push(attempt);
    stage.attempts = appended(stage.attempts, attempt).sort((a, b) => a.number - b.number);
    this.happened({ type: "attemptSubmitted", attempt });
    return attempt;
  }

  /** A first attempt has no zombie to help it, so it cannot finish with fewer successes than tasks. */
  private checkSuccesses(attempt: Attempt): void {
    if (attempt.number > 0 || !attempt.sawSubmission) return;
    // A success that its executor's loss overtook is logged as that loss, and still counts.
    let absent = attempt.tasks;
    for (const row of attempt.rows) {
      const outcome = this.log.tasks.outcomeOf(row);
      if (outcome === "succeeded" || outcome === "lost") absent--;
    }
    if (absent <= 0) return;
    this.gap(`Stage ${attemptName(attempt)} finished, but the log lacks the end of ${absent} of its tasks.`);
  }
}
