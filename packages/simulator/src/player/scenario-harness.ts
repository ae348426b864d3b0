import type { Command, Note, SchedulerEvent, TaskEnd } from "@stagelab/scheduler";
import { Invariants } from "../checkers/invariants.js";
import { canEnd, canGoOn } from "../harness/hang-proof.js";
import { Harness, KILLED, SUCCEEDED, THREW } from "../harness/harness.js";
import type { StageShape } from "../harness/shuffle-reads.js";
import { type Subject, startScheduler } from "../harness/subject.js";
import type { TaskRun } from "../harness/task-runs.js";
import { allOf, type Watcher } from "../harness/watcher.js";
import { jobSpec, jobsOf, type Setup, settingsOf } from "../scenario/jobs.js";
import type { EndStep, OfferStep, ScenarioJob, ScenarioStage, Step } from "../scenario/schema.js";
import { byName, type TaskName, tasksOf } from "../scenario/task-list.js";

export const DRAIN_CORES = 10_000;
/** Rounds allowed per job and per 10,000 tasks of each stage. A drain that needs more is taken to be endless. */
const DRAIN_ROUNDS = 20;

/** How a drain ends the tasks that run. */
export interface DrainStyle {
  readonly order: (a: TaskRun, b: TaskRun) => number;
  /** If undefined, each task ends as a real one would: with a fetch failure if an input was missing, else a success. */
  readonly end: TaskEnd | undefined;
}

export const inNameOrder = (a: TaskRun, b: TaskRun): number => byName(a.task, b.task) || a.serial - b.serial;
const ALL_SUCCEED: DrainStyle = { order: inNameOrder, end: SUCCEEDED };
const AS_LAUNCHED: DrainStyle = { order: (a, b) => a.serial - b.serial, end: undefined };

function shapeOf(stage: ScenarioStage): StageShape {
  const { partitions, parents, output } = stage;
  const isSorted = parents.every((parent, at) => at === 0 || (parents[at - 1] as number) < parent);
  return { partitions, parents: isSorted ? parents : [...new Set(parents)].sort((a, b) => a - b), output };
}

function barriersOf({ stages }: Setup): Map<number, number> | undefined {
  if (!stages.some(({ barrier }) => barrier)) return undefined;
  return new Map(stages.filter(({ barrier }) => barrier).map(({ id, partitions }) => [id, partitions]));
}

function endOf(step: EndStep): TaskEnd {
  if (step.op !== "fetchFail") return step.op === "succeed" ? SUCCEEDED : step.op === "fail" ? THREW : KILLED;
  const { mapStage, mapPartition: partition, executor } = step;
  const blamed = partition === undefined || executor === undefined ? undefined : { partition, executor };
  return { kind: "fetchFailed", mapStage, blamed };
}

/** Passes a run to the invariants and one other watcher. It is faster than `allOf`, which matters in a search. */
class RunWatchers implements Required<Watcher> {
  constructor(
    private readonly invariants: Invariants,
    public other: Watcher | undefined,
  ) {}

  event(event: SchedulerEvent, harness: Harness): void {
    this.invariants.event(event, harness);
    this.other?.event?.(event, harness);
  }

  note(note: Note): void {
    this.other?.note?.(note);
  }

  commands(commands: readonly Command[], harness: Harness): void {
    if (commands.length > 0) this.invariants.commands(commands, harness);
    this.other?.commands?.(commands, harness);
  }

  died(executor: string): void {
    this.other?.died?.(executor);
  }
}

/** A harness that is set up with a scenario's stages, jobs and executors, and checks the invariants at every move. */
export class ScenarioHarness extends Harness {
  readonly invariants: Invariants;
  readonly jobs: readonly ScenarioJob[];
  jobsSubmitted = 0;
  private readonly watchers: RunWatchers;
  private readonly drainStyle: DrainStyle;

  /** The outputs that each task reads are tracked only if a stage is random or `followReads` is set. */
  constructor(
    readonly setup: Setup,
    subject: Subject,
    others: readonly Watcher[] = [],
    followReads = false,
  ) {
    const isRandom = setup.stages.some(({ output }) => output);
    const stages = isRandom || followReads ? setup.stages.map(shapeOf) : undefined;
    const invariants = new Invariants(setup);
    const watchers = new RunWatchers(invariants, others.length > 1 ? allOf(others) : others[0]);
    const jobs = jobsOf(setup);
    super(
      { settings: settingsOf(setup), stages, jobs: jobs.length, barriers: barriersOf(setup) },
      (options) => startScheduler(subject, options, setup),
      watchers,
    );
    this.invariants = invariants;
    this.jobs = jobs;
    this.watchers = watchers;
    this.drainStyle = isRandom ? AS_LAUNCHED : ALL_SUCCEED;
  }

  get isBroken(): boolean {
    return this.invariants.violation !== undefined || this.crash !== undefined;
  }

  start(): void {
    for (const { id, host } of this.setup.executors) this.add(id, host);
    this.submitNextJob();
  }

  submitNextJob(): void {
    this.submit(jobSpec(this.setup, this.jobs[this.jobsSubmitted++] as ScenarioJob));
  }

  /** Plays one step. `skip` is called for each named task that cannot end that way, such as one that is not running. */
  play(step: Step, skip?: (task: TaskName) => void): void {
    if ("tasks" in step) this.endTasks(step, skip);
    else if (step.op === "offer") this.offerCores(step);
    else if (step.op === "decommission") this.decommission(step.executor);
    else if (step.op === "migrate") this.migrate(step.executor, step.to);
    else if (step.op === "die") this.die(step.executor);
    else if (step.op === "lose") this.lose(step.executor, step.reason ?? "crash");
    else if (step.op === "add") this.add(step.executor, step.host);
    else if (step.op === "removeWorker") this.removeWorker(step.host);
    else if (step.op === "resubmit") this.resubmit();
    else if (step.op === "advance") this.advance(step.ms);
    else if (step.op === "submit") this.submitNextJob();
    else if (step.op === "cancel") this.cancel(step.job ?? 0);
    else this.hold(step.queue, step.op === "pause");
  }

  /**
   * Injects no more failures, and runs tasks until the jobs end or a hang is proved.
   * Returns false if tasks were still launching long after any job of this size would have ended.
   */
  drain(style = this.drainStyle): boolean {
    return this.runOut(style, () => this.ended);
  }

  /** After the last job: ends the tasks that it left behind, lets go of the outputs, and looks for leaks. */
  windDown(style = this.drainStyle, watcher?: Watcher): void {
    // The clean-up must not appear in the recorded run, so the earlier watchers do not see it.
    this.watchers.other = watcher;
    if (!this.hasWorkingExecutor) return;
    this.runOut(style, () => this.crash !== undefined);
    for (const { id } of this.setup.stages) this.releaseOutputs(id);
    if (!this.crash) this.invariants.checkNothingRetained(this);
  }

  /** Drains and winds down. Returns whether every job ended and every invariant held. */
  converges(style = this.drainStyle): boolean {
    this.drain(style);
    if (this.ended) this.windDown(style);
    return this.ended && !this.isBroken;
  }

  /** JSON does not keep the order of an object's keys, so a round takes the executors in order of registration. */
  private offerCores(step: OfferStep): void {
    if (!step.executors) this.offer(step.executor, step.cores, step.allFree);
    else {
      const cores = new Map(Object.entries(step.executors));
      this.offerRound(
        this.alive.flatMap(({ id }) =>
          cores.has(id) ? { executor: id, cores: cores.get(id) as number } : [],
        ),
        step.allFree,
      );
    }
  }

  private endTasks(step: EndStep, skip?: (task: TaskName) => void): void {
    const end = endOf(step);
    for (const name of tasksOf(step.tasks)) {
      if (this.ended) break;
      const run = this.runs.find(name, step.on);
      const isPossible = end === KILLED ? run?.askedToStop : end !== SUCCEEDED || !run?.waitsInBarrier;
      if (run && !run.executor.dead && isPossible) this.end(run, end);
      else skip?.(name);
    }
  }

  private runOut({ order, end }: DrainStyle, isDone: () => boolean): boolean {
    for (const { id, decommissioning } of this.alive.filter(({ dead }) => dead))
      if (!isDone()) this.lose(id, decommissioning ? "decommissioned" : "crash");
    if (!isDone()) this.hold("results", false);
    if (!isDone()) this.hold("dag", false);
    const work = this.setup.stages.reduce((sum, stage) => sum + Math.ceil(stage.partitions / DRAIN_CORES), 0);
    const cores = Math.max(DRAIN_CORES, ...(this.barriers?.values() ?? []));
    for (let rounds = DRAIN_ROUNDS * work * this.jobs.length; !isDone(); rounds--) {
      if (rounds === 0) return false;
      if (!canGoOn(this, () => cores, isDone)) break;
      const { running } = this;
      for (const run of running.length > 1 ? running.toSorted(order) : running.slice())
        if (!isDone() && canEnd(run)) this.end(run, run.waitsInBarrier ? KILLED : end);
    }
    return true;
  }
}
