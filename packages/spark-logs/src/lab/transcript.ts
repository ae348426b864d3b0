import type { Scheduler, TaskEnd, TaskSetView, Variant } from "@stagelab/scheduler";
import {
  type Scenario,
  ScenarioHarness,
  type ScenarioStage,
  type Setup,
  type TaskRun,
  Transcript,
} from "@stagelab/simulator";
import type { Happening } from "../model/journal.js";
import { type Attempt, attemptOf, executorAt, type SparkLog, type TaskFailure } from "../model/spark-log.js";
import { UNKNOWN } from "../model/task-table.js";
import { compacted } from "./compact-steps.js";
import { hostNumbered, type JobShape } from "./job-shape.js";

export interface Retelling {
  readonly script: Omit<Scenario, "name">;
  /** The tasks of the log that could not be made to end on the executor that ran them. */
  readonly misplaced: number;
}

/** Runs what the log does not show, such as a stage that an earlier job finished. It never fails. */
const SPARE = { id: "spare", host: "127.255.0.1" };
const ALL_CORES = 2 ** 30;

/**
 * Retells a job's part of the journal as a scenario, with numbers in place of executors' and hosts' names. An offer
 * does not name the task that it launches, so only a scheduler can tell which offers give the launches of a log.
 */
class Transcriber {
  misplaced = 0;
  private readonly executors = new Map<number, { id: string; host: string }>();
  private readonly hosts = new Map<string | undefined, string>();
  /** The task set that stands for each attempt, once it has launched something. */
  private readonly sets = new Map<Attempt, TaskSetView | undefined>();
  private readonly attempts: ReadonlySet<Attempt>;
  private readonly rows: number[];
  private readonly crashed = new Set<number>();
  private readonly transcript = new Transcript();
  private readonly harness: ScenarioHarness;
  private readonly setup: Setup;

  constructor(
    private readonly log: SparkLog,
    private readonly shape: JobShape,
    variant: Variant,
    placement: "free" | "pinned",
  ) {
    this.attempts = new Set(shape.attempts);
    this.rows = shape.attempts.flatMap(({ rows }) => rows).sort((a, b) => a - b);
    for (const row of this.rows) {
      const executor = log.tasks.executor[row] as number;
      const failure = log.failures.get(row);
      this.name(executor);
      if (failure?.kind === "fetchFailed" && failure.blamed !== UNKNOWN) this.name(failure.blamed);
      if (failure?.kind === "lost" && failure.counts) this.crashed.add(executor);
    }
    const stages = placement === "pinned" ? this.pinned() : [...shape.stages];
    this.setup = { conf: shape.conf, stages, executors: [...this.executors.values()] };
    this.harness = new ScenarioHarness(this.setup, variant, [this.transcript]);
    this.harness.start();
  }

  transcribe(until: number): Omit<Scenario, "name"> {
    const { log, harness } = this;
    const from = this.shape.attempts.reduce((first, { start }) => Math.min(first, start.seq), until);
    log.journal.walk(
      {
        started: (row) => void this.launch(row),
        ended: (row) => this.end(row),
        happened: (happening) => this.happened(happening),
      },
      from,
      until,
    );
    // The player lets running tasks succeed, so a zombie must not keep one that the log never launched.
    const shown = new Set(this.rows.map((row) => this.find(row)));
    const live = this.liveSets();
    for (const run of [...harness.running]) {
      if (shown.has(run) || live.some((set) => this.runIn(set, run.task.partition) === run)) continue;
      this.finish(run, { kind: "failed" });
    }
    if (harness.alive.length === 0 && !harness.ended) harness.add(SPARE.id, SPARE.host);
    return { ...this.setup, steps: compacted(this.transcript.steps) };
  }

  private liveSets(): TaskSetView[] {
    return [...(this.harness.scheduler as Scheduler).taskSets()].filter(({ isZombie }) => !isZombie);
  }

  private runIn({ stage, attempt }: TaskSetView, partition: number): TaskRun | undefined {
    return this.harness.runs.find({ stage: stage.id, attempt, partition });
  }

  private isAlive(executor: string): boolean {
    return this.harness.executor(executor)?.dead === false;
  }

  private finish(run: TaskRun, end: TaskEnd): void {
    if (!this.harness.ended) this.harness.end(run, end);
  }

  /** Returns whether anything was launched. The script keeps only the cores that were taken. */
  private offer(executor: string, cores: number): boolean {
    if (this.harness.ended) return false;
    const launched = this.harness.offer(executor, cores);
    this.transcript.steps.pop();
    if (launched > 0) this.transcript.steps.push({ op: "offer", executor, cores: launched });
    return launched > 0;
  }

  private name(position: number): void {
    if (this.executors.has(position)) return;
    const { host } = executorAt(this.log, position);
    if (!this.hosts.has(host)) this.hosts.set(host, hostNumbered(this.hosts.size + 1));
    this.executors.set(position, {
      id: String(this.executors.size + 1),
      host: this.hosts.get(host) as string,
    });
  }

  /** Makes each partition prefer the executor of its first success, or else of its first launch. */
  private pinned(): ScenarioStage[] {
    const { tasks } = this.log;
    const stages = this.shape.stages.map((stage) => ({
      ...stage,
      prefs: {} as NonNullable<ScenarioStage["prefs"]>,
    }));
    const successes = this.rows.filter((row) => tasks.outcomeOf(row) === "succeeded");
    for (const row of [...successes, ...this.rows]) {
      const { id: executor, host } = this.executors.get(tasks.executor[row] as number) as typeof SPARE;
      const { prefs } = stages[this.stageOf(row)] as (typeof stages)[number];
      if (tasks.partition[row] !== UNKNOWN) prefs[tasks.partition[row] as number] ??= [{ host, executor }];
    }
    return stages;
  }

  private stageOf(row: number): number {
    return this.shape.ids.get(attemptOf(this.log, row).stage) as number;
  }

  private find(row: number): TaskRun | undefined {
    const set = this.sets.get(attemptOf(this.log, row));
    return set && this.runIn(set, this.log.tasks.partition[row] as number);
  }

  /** The stage's live task set. Whatever its ancestors still lack is run first. */
  private reach(stage: number): TaskSetView | undefined {
    const { harness } = this;
    const ancestors = new Set([stage]);
    for (const id of ancestors)
      for (const parent of this.shape.stages[id]?.parents ?? []) ancestors.add(parent);
    while (!harness.ended) {
      const live = this.liveSets().filter((set) => ancestors.has(set.stage.id));
      const own = live.find((set) => set.stage.id === stage);
      if (own || live.length === 0) return own;
      if (!this.isAlive(SPARE.id)) harness.add(SPARE.id, SPARE.host);
      this.offer(SPARE.id, ALL_CORES);
      const owed = harness.running.filter(({ task }) => task.stage !== stage && ancestors.has(task.stage));
      if (owed.length === 0) break;
      for (const run of owed) this.finish(run, { kind: "succeeded" });
    }
    return undefined;
  }

  /** Offers cores until the task runs. Any others that this launches are found running when their turn comes. */
  private launch(row: number): TaskRun | undefined {
    const { log } = this;
    const attempt = attemptOf(log, row);
    if (!this.attempts.has(attempt) || log.tasks.outcomeOf(row) === "killed") return undefined;
    if (!this.sets.has(attempt)) this.sets.set(attempt, this.reach(this.stageOf(row)));
    const set = this.sets.get(attempt);
    const executor = this.executors.get(log.tasks.executor[row] as number)?.id as string;
    const partition = log.tasks.partition[row] as number;
    const canLaunch = set && !set.isZombie && this.isAlive(executor);
    while (canLaunch && set.stateOf(partition) === "idle" && this.offer(executor, 1));
    return this.find(row);
  }

  private end(row: number): void {
    const { log } = this;
    const position = log.tasks.executor[row] as number;
    const failure = log.failures.get(row);
    if (!this.attempts.has(attemptOf(log, row)) || log.tasks.outcomeOf(row) === "killed") return;
    if (failure?.kind === "lost") {
      this.lose(position);
      return;
    }
    const run = this.launch(row);
    if (run?.executor.id !== this.executors.get(position)?.id) this.misplaced++;
    if (run) this.finish(run, failure ? this.failureOf(run, failure) : { kind: "succeeded" });
  }

  private failureOf({ task }: TaskRun, failure: TaskFailure): TaskEnd {
    const { ids, stages } = this.shape;
    const { parents } = stages[task.stage] as ScenarioStage;
    if (failure.kind !== "fetchFailed" || parents[0] === undefined) return { kind: "failed" };
    const named = failure.mapStage && ids.get(failure.mapStage);
    const mapStage = parents.find((parent) => parent === named) ?? parents[0];
    const executor = this.executors.get(failure.blamed)?.id;
    const last = (stages[mapStage] as ScenarioStage).partitions - 1;
    const partition = Math.max(0, Math.min(Math.trunc(failure.mapPartition), last));
    return {
      kind: "fetchFailed",
      mapStage,
      blamed: executor === undefined ? undefined : { partition, executor },
    };
  }

  private lose(position: number): void {
    const executor = this.executors.get(position);
    if (executor && this.isAlive(executor.id) && !this.harness.ended)
      this.harness.lose(executor.id, this.crashed.has(position) ? "crash" : "preempted");
  }

  private happened(happening: Happening): void {
    if (this.harness.ended) return;
    if (happening.type === "executorRemoved") this.lose(happening.executor);
    if (happening.type === "attemptSubmitted" && this.attempts.has(happening.attempt))
      this.harness.resubmit();
    const host = happening.type === "hostFilesLost" ? this.hosts.get(happening.host) : undefined;
    if (host) this.harness.removeWorker(host);
  }
}

/**
 * The job up to that place in the journal. With `free` placement tasks launch in Spark's default order, which is
 * exact for a job without locality. `pinned` steers each to its executor with a preference.
 */
export function transcribe(
  log: SparkLog,
  shape: JobShape,
  until: number,
  variant: Variant,
  placement: "free" | "pinned",
): Retelling {
  const transcriber = new Transcriber(log, shape, variant, placement);
  return { script: transcriber.transcribe(until), misplaced: transcriber.misplaced };
}
