import type { Feature, Note, SchedulerEvent, TaskEnd } from "@stagelab/scheduler";
import { type Harness, KILLED, SUCCEEDED, THREW } from "../harness/harness.js";
import { fetchFailureOf } from "../harness/shuffle-reads.js";
import type { Subject } from "../harness/subject.js";
import type { ExecutorState, TaskRun } from "../harness/task-runs.js";
import type { Watcher } from "../harness/watcher.js";
import { type Random, seededRandom } from "../random.js";
import type { Setup } from "../scenario/jobs.js";
import { randomSetup } from "./random-setup.js";
import { randomSwarmConfig, type SwarmConfig, type Weights } from "./swarm-config.js";
import { MAX_STEPS, World } from "./world.js";

/** A seed, and the steps at which the schedule leaves that seed's course for another's. */
export interface Genome {
  readonly seed: number;
  readonly turns: readonly { readonly step: number; readonly seed: number }[];
}

const OVERLAP_STEPS = 3;
const ADVANCES_MS = [200, 1000, 3000, 3000, 10_000];

type Move = keyof Weights;

/** One genome's run. Each step is drawn from what is possible just then; it knows nothing of particular bugs. */
export class RandomSchedule implements Watcher {
  readonly setup: Setup;
  readonly world: World;
  steps = 0;
  private random: Random;
  private config: SwarmConfig;
  private faultsLeft: number;
  private overlapUntil = -1;
  private lastEnded: TaskRun | undefined = undefined;
  private lastFailed: TaskRun | undefined = undefined;
  /** By stage: the newest attempt, or -1 if a fetch failure has ended it. */
  private readonly liveAttempts: number[] = [];
  /** Whether anything has been sent since a queue was last held or released. */
  private hasBacklog = false;
  // The running tasks of live task sets and of zombies, sorted afresh at each step.
  private current: TaskRun[] = [];
  private late: TaskRun[] = [];

  constructor(
    private readonly genome: Genome,
    subject: Subject,
    unrecorded: readonly Feature[],
    watchers: readonly Watcher[],
  ) {
    this.random = seededRandom(genome.seed);
    this.setup = randomSetup(this.random, unrecorded);
    this.config = randomSwarmConfig(this.random);
    this.faultsLeft = this.config.faults;
    this.world = new World(this.setup, subject, [this, ...watchers]);
  }

  event(event: SchedulerEvent, { held }: Harness): void {
    if (event.type === "queueHeld") this.hasBacklog &&= held.dag || held.results;
    else if (event.type !== "offer") this.hasBacklog ||= held.dag || held.results;
  }

  note(note: Note): void {
    if (note.type === "stageSubmitted") this.liveAttempts[note.stage] = note.attempt;
  }

  /** Steps until the jobs end or only faults are possible. */
  run(): void {
    const { harness } = this.world;
    harness.start();
    for (let turns = 0; this.steps < MAX_STEPS && !harness.ended; this.steps++) {
      const turn = this.genome.turns[turns];
      if (turn?.step === this.steps) {
        this.turn(turn.seed);
        turns++;
      }
      if (this.config.dagLags) harness.hold("dag", true);
      this.sortRunning();
      const move = this.draw();
      if (move === undefined) break;
      this.make(move);
    }
    // A scenario submits all of its jobs, even if the run was cut short.
    while (harness.jobsSubmitted < harness.jobs.length && !harness.crash) this.submit();
  }

  private turn(seed: number): void {
    this.random = seededRandom(seed);
    if (this.random.chance(0.7)) this.config = randomSwarmConfig(this.random);
    this.faultsLeft = this.random.int(1, 4);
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
      if (live > run.task.attempt) this.overlapFor(OVERLAP_STEPS);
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
    const release = resubmit + (this.hasBacklog ? weights.release : 0);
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
    const lose = fetchFail + faulty * weights.lose;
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
      world.offer(random.pick(world.worthOffering), random.int(1, this.config.widestOffer), allFree);
    } else if (move === "finish") this.finish(this.pickTask(this.current));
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
    if (run.askedToStop && this.random.chance(0.6)) this.end(run, KILLED);
    else this.end(run, run.fetchFailure ?? (input?.executor.filesGone ? fetchFailureOf(input) : SUCCEEDED));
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
