import type { Note, TaskEnd } from "@stagelab/scheduler";
import { KILLED, SUCCEEDED, THREW } from "../harness/harness.js";
import { fetchFailureOf } from "../harness/shuffle-reads.js";
import type { Subject } from "../harness/subject.js";
import type { ExecutorState, TaskRun } from "../harness/task-runs.js";
import type { Watcher } from "../harness/watcher.js";
import type { Random } from "../random.js";
import type { Setup } from "../scenario/jobs.js";
import type { StateTrace } from "./coverage.js";
import type { SwarmConfig, Weights } from "./swarm-config.js";
import { World } from "./world.js";

/** From `step` on, a schedule draws from these numbers with these weights. */
export interface Leg {
  readonly step: number;
  readonly random: Random;
  readonly config: SwarmConfig;
  readonly faults: number;
}

/** All that decides a schedule. A mutant shares its first legs with its parent. */
export interface Genome {
  readonly setup: Setup;
  /** A bit for each optional thing in the setup. */
  readonly features: number;
  readonly legs: readonly Leg[];
  /** The drain takes over here. */
  readonly steps: number;
}

const OVERLAP_STEPS = 3;
const CORES_FOR_ALL = 100;
const ADVANCES_MS = [200, 1000, 3000, 3000, 10_000];

type Move = keyof Weights;

/** One genome's run. Each step is drawn from what is possible just then; it knows nothing of particular bugs. */
export class RandomSchedule implements Watcher {
  readonly world: World;
  steps = 0;
  /** By stage. */
  readonly newestAttempts: number[] = [];
  private random: Random;
  private config: SwarmConfig;
  private faultsLeft = 0;
  private overlapUntil = -1;
  private lastEnded: TaskRun | undefined = undefined;
  private lastFailed: TaskRun | undefined = undefined;
  /** By stage: the newest attempt, or -1 if a fetch failure has ended it. */
  private readonly liveAttempts: number[] = [];
  // The running tasks of live task sets and of zombies, sorted afresh at each step.
  private current: TaskRun[] = [];
  private late: TaskRun[] = [];

  constructor(
    readonly genome: Genome,
    subject: Subject,
    watchers: readonly Watcher[],
    private readonly trace?: StateTrace,
  ) {
    ({ random: this.random, config: this.config } = genome.legs[0] as Leg);
    this.world = new World(genome.setup, subject, [this, ...watchers]);
  }

  note(note: Note): void {
    if (note.type === "stageSubmitted")
      this.liveAttempts[note.stage] = this.newestAttempts[note.stage] = note.attempt;
    this.trace?.note(note, this);
  }

  /** Steps until the jobs end, only faults are possible, or all is calm. */
  run(): void {
    const { harness } = this.world;
    const { legs, steps } = this.genome;
    harness.start();
    for (let next = 0; this.steps < steps && !harness.ended; this.steps++) {
      const leg = next < legs.length ? legs[next] : undefined;
      if (leg?.step === this.steps) {
        this.random = leg.random.clone();
        this.config = leg.config;
        this.faultsLeft = leg.faults;
        next++;
      }
      if (this.config.dagLags && !harness.held.dag) harness.hold("dag", true);
      this.sortRunning();
      const move = leg === undefined && this.isCalm() ? undefined : this.draw();
      if (move === undefined) break;
      this.make(move);
      this.trace?.afterStep(this);
    }
    // A scenario submits all of its jobs, even if the run was cut short.
    while (harness.jobsSubmitted < harness.jobs.length && !harness.crash) this.submit();
  }

  /** No fault is left and none is still at work, so a drain will do what further steps would. */
  private isCalm(): boolean {
    const { harness, isTimed } = this.world;
    if (this.faultsLeft > 0 || this.late.length > 0 || harness.hasBacklog || isTimed) return false;
    return this.steps > this.overlapUntil && harness.timers.length === 0 && harness.jobs.length === 1;
  }

  private submit(): void {
    this.world.harness.hold("dag", false);
    this.world.harness.submitNextJob();
  }

  private sortRunning(): void {
    this.current = [];
    this.late = [];
    for (const run of this.world.harness.running) {
      if (run.executor.dead) continue;
      const live = this.liveAttempts[run.task.stage] ?? run.task.attempt;
      (live === run.task.attempt ? this.current : this.late).push(run);
      if (live > run.task.attempt || run.task.speculative) this.overlapFor(OVERLAP_STEPS);
    }
  }

  private overlapFor(steps: number): void {
    this.overlapUntil = Math.max(this.overlapUntil, this.steps + steps);
  }

  private draw(): Move | undefined {
    const { config, world, current, late } = this;
    const { harness } = world;
    const { dag, results } = harness.held;
    const weights = this.steps <= this.overlapUntil ? config.overlapWeights : config.weights;
    const offer = world.worthOffering.length > 0 ? weights.offer : 0;
    const finish = offer + (current.length > 0 ? weights.finish : 0);
    const lateFinish = finish + (late.length > 0 ? weights.lateFinish : 0);
    const resubmit = lateFinish + (harness.awaitsResubmit ? weights.resubmit : 0);
    const release = resubmit + (harness.hasBacklog ? weights.release : 0);
    const hear = release + (harness.alive.some(isDead) ? weights.hear : 0);
    const submit = hear + (harness.jobsSubmitted < harness.jobs.length ? weights.submit : 0);
    const waits = world.isTimed && harness.timers.some(({ purpose }) => purpose === "localityWait");
    if (submit === 0 && !waits) return undefined;

    // While only zombies run, time would pass for hundreds of steps to no purpose.
    const advance =
      submit + (waits || (harness.settings.speculation && current.length > 0) ? weights.advance : 0);
    const faulty = this.faultsLeft > 0 && this.steps >= config.faultlessSteps ? 1 : 0;
    const exposed = faulty * (current.length + late.length / 8);
    const hold = advance + (dag && results ? 0 : weights.hold);
    const throws = hold + Math.min(exposed, 1) * weights.throw;
    // A fetch failure is worth most when it leaves a zombie with tasks in flight.
    const fetchFail = throws + (exposed >= 2 ? 2 : exposed / 4) * weights.fetchFail;
    // A loss is worth most when it can overtake a message.
    const lose = fetchFail + faulty * weights.lose * (harness.hasBacklog ? 4 : 1);
    const die = lose + faulty * weights.die;
    const loseHost = die + faulty * weights.loseHost;

    const drawn = this.random.float() * (loseHost + faulty * weights.cancel);
    if (drawn < offer) return "offer";
    if (drawn < finish) return "finish";
    if (drawn < lateFinish) return "lateFinish";
    if (drawn < resubmit) return "resubmit";
    if (drawn < release) return "release";
    if (drawn < hear) return "hear";
    if (drawn < submit) return "submit";
    if (drawn < advance) return "advance";
    if (drawn < hold) return "hold";
    if (drawn < throws) return "throw";
    if (drawn < fetchFail) return "fetchFail";
    if (drawn < lose) return "lose";
    if (drawn < die) return "die";
    return drawn < loseHost ? "loseHost" : "cancel";
  }

  private make(move: Move): void {
    const { random, world } = this;
    const { harness } = world;
    if (move === "offer") {
      const allFree = harness.settings.localityWaitMs !== 0 && random.chance(0.3);
      const executor = random.pick(world.worthOffering);
      const cores = harness.scheduler.hasUnorderedTasks
        ? CORES_FOR_ALL
        : random.int(1, this.config.widestOffer);
      world.offer(executor, cores, allFree);
    } else if (move === "finish" && this.config.batches && random.chance(0.5)) this.succeedSeveral();
    else if (move === "finish") this.finish(this.pickTask(this.current));
    else if (move === "lateFinish") this.finish(this.pickTask(this.late));
    else if (move === "resubmit") harness.resubmit();
    else if (move === "advance") harness.advance(random.pick(ADVANCES_MS));
    else if (move === "hear") world.lose(harness.alive.find(isDead) as ExecutorState, "crash");
    else if (move === "submit") this.submit();
    else if (move === "hold") this.holdQueue();
    else if (move === "release") {
      harness.hold(
        harness.held.results && (!harness.held.dag || random.chance(0.5)) ? "results" : "dag",
        false,
      );
    } else if (this.inject(move)) this.faultsLeft--;
  }

  private pickTask(runs: readonly TaskRun[]): TaskRun {
    const last = this.random.chance(this.config.focus) ? (this.late[0] ?? this.lastEnded)?.task : undefined;
    const twin =
      last && runs.find(({ task }) => task.stage === last.stage && task.partition === last.partition);
    return this.world.nameable(twin ?? this.random.pick(runs));
  }

  private pickExecutor(): ExecutorState {
    const { alive } = this.world.harness;
    const suspect = this.random.chance(this.config.focus)
      ? (this.random.chance(0.5) ? this.lastFailed : this.lastEnded)?.executor
      : undefined;
    return suspect && !suspect.dead ? suspect : this.random.pick(alive);
  }

  private end(run: TaskRun, end: TaskEnd): void {
    const { stage, attempt } = run.task;
    // A zombie's result in a queue overlaps whatever attempt comes next.
    if (this.world.harness.held.dag && this.late.includes(run)) this.overlapFor(3 * OVERLAP_STEPS);
    if (end.kind === "fetchFailed" && this.liveAttempts[stage] === attempt) this.liveAttempts[stage] = -1;
    this.lastEnded = run;
    if (end.kind !== "succeeded") this.lastFailed = run;
    this.world.harness.end(run, end);
  }

  private pickInput({ reads }: TaskRun): TaskRun | undefined {
    return reads.length > 0 ? this.random.pick(this.random.pick(reads).runs) : undefined;
  }

  /** A task may outrun a kill, and may have fetched in time from an executor that has died since its launch. */
  private finish(run: TaskRun): void {
    const input = this.pickInput(run);
    if (run.askedToStop && this.random.chance(this.config.killsInTime)) this.end(run, KILLED);
    else this.end(run, run.fetchFailure ?? (input?.executor.filesGone ? fetchFailureOf(input) : SUCCEEDED));
  }

  private succeedSeveral(): void {
    const { world, random } = this;
    const canSucceed = (run: TaskRun): boolean => !run.fetchFailure && world.nameable(run) === run;
    const runs = [...this.late, ...this.current].filter((run) => canSucceed(run) && random.chance(0.8));
    this.lastEnded = runs.at(-1) ?? this.lastEnded;
    if (runs.length > 0) world.harness.succeedAndOffer(runs);
  }

  /** One thread falls behind. If the other is behind already, it mostly catches up just then. */
  private holdQueue(): void {
    const { harness } = this.world;
    const { dag, results } = harness.held;
    if (!dag && !results) harness.hold(this.random.chance(0.7) ? "dag" : "results", true);
    else {
      harness.hold(dag ? "results" : "dag", true);
      if (this.random.chance(0.7)) harness.hold(dag ? "dag" : "results", false);
    }
  }

  /** Returns whether the fault was possible. */
  private inject(fault: Move): boolean {
    const { random, world } = this;
    const { harness } = world;
    if (fault === "cancel") harness.cancel(random.int(0, harness.jobsSubmitted - 1));
    else if (fault === "lose") world.lose(this.pickExecutor(), random.chance(0.8) ? "crash" : "preempted");
    else if (fault === "die") world.die(this.pickExecutor());
    else if (fault === "loseHost") this.loseHost(this.pickExecutor().host);
    else {
      const hitsLive = this.current.length > 0 && (this.late.length === 0 || random.chance(0.85));
      const run = this.pickTask(hitsLive ? this.current : this.late);
      const input = this.pickInput(run);
      const end = fault === "throw" ? THREW : (run.fetchFailure ?? (input && fetchFailureOf(input)));
      if (!end) return false;
      this.end(run, end);
    }
    return true;
  }

  private loseHost(host: string): void {
    const { random, world } = this;
    const { harness } = world;
    for (const executor of harness.alive.filter((executor) => executor.host === host)) {
      if (!harness.ended) world.lose(executor, "worker");
    }
    if (!harness.ended && random.chance(0.5)) harness.removeWorker(host);
  }
}

const isDead = ({ dead }: ExecutorState): boolean => dead;
