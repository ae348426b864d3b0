import { ABORT_OPENING } from "../../errors/logged-error.js";
import { brief } from "../../errors/text.js";
import { isFetchFailure, type LogBuilder } from "../../model/log-builder.js";
import type { Job, Stage } from "../../model/spark-log.js";
import { UNKNOWN } from "../../model/task-table.js";
import type { Groups, Message } from "./messages.js";

interface Submission {
  readonly time: number;
  tasks?: number;
  firstPartitions?: number[];
}

/** The DAG scheduler announces a retry at once, so a log that goes on this long without one has none. */
const RETRY_NOTICE_MS = 5000;

const STAGE_IN_ABORT =
  /^Job aborted due to stage failure: (?:Task \d+ in stage |Aborting TaskSet |(?:ShuffleMap|Result)Stage )(\d+)/;

const isRetried = (reason: string): boolean =>
  isFetchFailure(reason) || reason.startsWith("Stage failed because barrier task");

/** Pieces jobs and stage attempts together from a driver log, which tells each over several lines. */
export class DriverJobs {
  private newestJob: Job | undefined;
  private newestFinalStage: Stage | undefined;
  /** The stages that are submitted as one finishes are its children. */
  private justFinished: Stage | undefined;
  private highestStage = UNKNOWN;
  private readonly finalStages = new WeakMap<Job, Stage>();
  private readonly submissions = new Map<Stage, Submission>();
  /** Their task sets are about to be removed unfinished. */
  private readonly givenUp = new WeakSet<Stage>();
  /** Each has had a fetch failure, and the DAG scheduler has not yet said that it will try again. */
  private readonly notRetried = new Set<Stage>();
  private readonly cancelledUnseen = new Set<number>();
  /** The last job that a failure implied, where the log does not give its id. */
  private implied: Job | undefined;
  /** The task set logs this without its stage. At level WARN nothing else tells of the abort. */
  private resultsTooLarge: string | undefined;
  private lastFailed: Job | undefined;

  constructor(private readonly builder: LogBuilder) {}

  read({ kind, groups, text }: Message, time: number): void {
    const { builder } = this;
    switch (kind) {
      case "jobStarted":
        this.justFinished = undefined;
        this.newestJob = builder.jobStarted(time, Number(groups.job));
        if (groups.mapStage) this.newestJob.isMapStageJob = true;
        break;
      case "finalStage":
        this.finalStage(this.stageIn(groups));
        break;
      case "finalParents":
      case "missingParents": {
        const child = kind === "finalParents" ? this.newestFinalStage : this.stageIn(groups);
        for (const [id] of (groups.parents as string).matchAll(/(?<=Stage )\d+/g)) {
          const parent = builder.stage(Number(id));
          if (child) builder.addParent(child, parent);
          // It may be an earlier job's, and still running.
          if (!parent.attempts.at(-1)?.end) for (const job of child?.jobs ?? []) builder.include(job, parent);
        }
        break;
      }
      case "submitting": {
        const stage = this.stageIn(groups);
        const parent = this.justFinished;
        if (parent && parent.id < stage.id && stage.attempts.length === 0) builder.addParent(stage, parent);
        this.submissions.set(stage, { time });
        break;
      }
      case "barrierStage":
        this.stageIn(groups).isBarrier = true;
        break;
      case "indeterminate":
        // After a change of checksum the line says "retried", and only the outputs that changed differ.
        if (groups.how === "failed" || builder.log.driver.changedOutputs.size === 0)
          this.stageIn(groups).isIndeterminate = true;
        break;
      case "submittingTasks": {
        const stage = this.stageIn(groups);
        const submission: Submission = { time, ...this.submissions.get(stage), tasks: Number(groups.tasks) };
        if (groups.first) submission.firstPartitions = groups.first.split(",").map(Number);
        this.submissions.set(stage, submission);
        break;
      }
      case "taskSetAdded": {
        const stage = this.stageIn(groups);
        if (Number(groups.profile) > 0) stage.profile = Number(groups.profile);
        this.submit(time, stage, Number(groups.attempt), Number(groups.tasks));
        break;
      }
      case "taskSetRemoved": {
        const attempt = builder.attempt(time, Number(groups.stage), Number(groups.attempt));
        attempt.taskSetCompleted = !attempt.isZombie && !this.givenUp.has(attempt.stage);
        break;
      }
      case "taskLimit": {
        const stage = this.stageIn(groups);
        this.givenUp.add(stage);
        for (const { end } of this.failJobsOf(time, stage))
          if (end && !end.succeeded) end.reason ??= brief(text);
        break;
      }
      case "abortIgnored":
        this.abortIgnored(time, this.stageIn(groups));
        break;
      case "resultsTooLarge":
        this.resultsTooLarge = `${ABORT_OPENING} ${brief(text)}`;
        break;
      case "cancelling":
        this.givenUp.add(this.stageIn(groups));
        break;
      case "askedToCancel": {
        const job = builder.log.jobs.get(Number(groups.job));
        if (job) builder.jobEnded(time, job, false, `Job ${job.id} cancelled`);
        else this.cancelledUnseen.add(Number(groups.job));
        break;
      }
      case "resubmitting":
        this.justFinished = undefined;
        this.notRetried.clear();
        break;
      case "stageEnded":
        this.stageEnded(time, groups);
        break;
      case "jobEnded":
        this.jobEnded(time, builder.job(Number(groups.job)), groups.result === "finished");
        break;
      case "aborted":
        this.aborted(time, text);
    }
  }

  /** A job that does not block its caller is aborted without a word when a stage has used up its attempts. */
  finish(): void {
    const { builder } = this;
    if (this.resultsTooLarge && !this.lastFailed) this.aborted(builder.log.endTime, this.resultsTooLarge);
    for (const { attempts, jobs } of this.notRetried) {
      const time = attempts.at(-1)?.end?.time as number;
      if (attempts.length < 2 || !(builder.log.stop || builder.log.endTime - time > RETRY_NOTICE_MS))
        continue;
      for (const job of jobs) builder.jobEnded(time, job, false);
    }
  }

  /** For a log that was filtered down to the DAG scheduler's and the task sets' lines. */
  beforeLaunch(time: number, stageId: number, number: number): void {
    const stage = this.builder.stage(stageId);
    const tasks = this.submissions.get(stage)?.tasks;
    if (tasks !== undefined && !this.builder.findAttempt(stage, number))
      this.submit(time, stage, number, tasks);
  }

  stageIn(groups: Groups): Stage {
    const stage = this.builder.stage(Number(groups.stage));
    if (groups.kind) stage.isResult = groups.kind === "Result";
    if (groups.site) stage.name ??= this.builder.shared(groups.site);
    if (groups.rdd) stage.rdd = Number(groups.rdd);
    return stage;
  }

  private submit(time: number, stage: Stage, number: number, tasks: number): void {
    const submission = this.submissions.get(stage);
    this.submissions.delete(stage);
    this.givenUp.delete(stage);
    this.notRetried.clear();
    const attempt = this.builder.attemptSubmitted(submission?.time ?? time, stage, number, tasks);
    if (submission?.firstPartitions) attempt.firstPartitions = submission.firstPartitions;
  }

  /** A job's new stages are numbered together, and its final stage last. */
  private finalStage(stage: Stage): void {
    const { builder, newestJob: job } = this;
    this.newestFinalStage = stage;
    if (!job) return;
    this.finalStages.set(job, stage);
    const isFirst = this.highestStage === UNKNOWN && job.id > 0;
    // An excerpt does not show where its first job's stages begin: they are the ones not heard of yet.
    const lowest = Math.max(this.highestStage + 1, stage.id - (isFirst ? 100 : 10_000));
    for (let id = lowest; id < stage.id; id++) {
      if (!isFirst || !builder.log.stages.has(id)) builder.include(job, builder.stage(id));
    }
    builder.include(job, stage);
    this.highestStage = Math.max(this.highestStage, stage.id);
  }

  private stageEnded(time: number, groups: Groups): void {
    const { builder } = this;
    const stage = this.stageIn(groups);
    const { reason } = groups;
    this.justFinished = reason === undefined && !stage.isResult ? stage : undefined;
    stage.name = builder.shared((groups.name as string).replace(/^Spark Connect - .*/s, "Spark Connect"));
    if (this.submissions.get(stage)?.tasks !== undefined && stage.attempts.length === 0) {
      builder.gap(`The log has no line about the tasks of stage ${stage.id}.`);
    }
    this.submissions.delete(stage);
    const attempt = stage.attempts.at(-1);
    const wasOpen = attempt && !attempt.end;
    if (attempt) builder.attemptEnded(time, attempt, reason);
    if (wasOpen && attempt.end?.how === "fetchFailed") this.notRetried.add(stage);
    // Only a job that blocks its caller logs its own end. The others end with a stage.
    if (reason === undefined) {
      for (const job of stage.jobs)
        if (this.finalStages.get(job) === stage) builder.jobEnded(time, job, true);
    } else if (!isRetried(reason) && !(wasOpen && attempt.end?.how === "fetchFailed")) {
      this.failJobsOf(time, stage, reason);
    }
  }

  private jobEnded(time: number, job: Job, succeeded: boolean): void {
    const { builder } = this;
    if (!succeeded && !job.start && !job.end) {
      // The excerpt began inside this job, so its stages are the ones that no job has claimed.
      const { implied } = this;
      this.implied = undefined;
      if (implied) builder.log.jobs.delete(implied.id);
      for (const stage of implied?.stages ?? []) stage.jobs.length = 0;
      for (const stage of builder.log.stages.values())
        if (stage.jobs.length === 0) builder.include(job, stage);
      if (implied?.end) job.end = implied.end;
    }
    const cancelled = this.cancelledUnseen.has(job.id) || builder.log.stop;
    builder.jobEnded(time, job, succeeded, cancelled ? `Job ${job.id} cancelled` : undefined);
    if (!succeeded) this.lastFailed = job;
  }

  /** The abort's message, from the scheduler or from the exception that the application printed. */
  aborted(time: number, message: string): void {
    const { builder } = this;
    const { abort } = builder.error(message);
    if (abort === undefined) {
      // The DAG scheduler logs no reason for a job that fails before it has a stage.
      const { lastFailed: job } = this;
      if (job?.end && !job.start && job.end.reason === undefined) builder.jobEnded(time, job, false, message);
      return;
    }
    const stage = STAGE_IN_ABORT.exec(abort)?.[1];
    if (stage !== undefined) {
      this.failJobsOf(time, builder.stage(Number(stage)), message);
      return;
    }
    const last = this.lastFailed?.end;
    const isTheSame = last && (!last.error || last.error.abort === abort || builder.log.driver.hasInfoLines);
    this.lastFailed = isTheSame ? (this.lastFailed as Job) : this.imply();
    builder.jobEnded(time, this.lastFailed, false, message);
  }

  /** The task set has announced an abort, and the DAG scheduler does not carry it out. */
  private abortIgnored(time: number, stage: Stage): void {
    const attempt = stage.attempts.at(-1);
    if (!attempt || attempt.end) return;
    attempt.abortIgnored = this.builder.now(time);
    for (const job of stage.jobs) if (job.end?.reason?.endsWith("aborting job")) job.end = undefined;
  }

  private imply(): Job {
    this.implied = this.builder.job(UNKNOWN - this.builder.log.journal.length);
    return this.implied;
  }

  private failJobsOf(time: number, stage: Stage, reason?: string): readonly Job[] {
    const { builder } = this;
    if (stage.jobs.length === 0) builder.include(this.imply(), stage);
    for (const job of stage.jobs) {
      builder.jobEnded(time, job, false, reason);
      this.lastFailed = job;
    }
    return stage.jobs;
  }
}
