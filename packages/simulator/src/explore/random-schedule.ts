import type { Scheduling, Task, TaskEnd } from "@stagelab/scheduler";
import { SUCCEEDED, THREW } from "../player/scripted-cluster.js";
import { type Random, seededRandom } from "../random.js";
import type { Setup } from "../scenario/jobs.js";
import { randomSetup } from "./random-setup.js";
import { randomTemper, type Temper, type Weights } from "./temper.js";
import type { Transcript } from "./transcript.js";
import { MAX_STEPS, World } from "./world.js";

const STIRRED_STEPS = 3;

type Move = keyof Weights;

/** One seed's run. Each step is drawn from what is possible just then; it knows nothing of particular bugs. */
export class RandomSchedule {
  readonly setup: Setup;
  readonly world: World;
  steps = 0;
  private readonly random: Random;
  private readonly temper: Temper;
  private faults = 0;
  private stirredUntil = -1;
  private lastEnded: Task | undefined = undefined;
  private lastFailed: Task | undefined = undefined;
  // The running tasks of live task sets and of zombies, sorted afresh at each step.
  private current: Task[] = [];
  private late: Task[] = [];

  constructor(seed: number, policy: Scheduling, transcript?: Transcript) {
    this.random = seededRandom(seed);
    this.setup = randomSetup(this.random);
    this.temper = randomTemper(this.random);
    this.world = new World(this.setup, policy, transcript);
  }

  /** Steps until the jobs end or only faults are possible. */
  run(): void {
    const { cluster } = this.world;
    for (; this.steps < MAX_STEPS && !cluster.ended; this.steps++) {
      if (this.temper.lagging) cluster.hold("dag", true);
      this.sortRunning();
      const move = this.draw();
      if (move === undefined) break;
      this.make(move);
    }
    // A scenario submits all of its jobs, even if the run was cut short.
    while (cluster.jobsSubmitted < cluster.outcomes.length && !cluster.crash) this.submit();
  }

  private submit(): void {
    this.world.cluster.hold("dag", false);
    this.world.cluster.submitNextJob();
  }

  private sortRunning(): void {
    const { cluster } = this.world;
    this.current = [];
    this.late = [];
    for (const task of cluster.running) {
      const live = cluster.scheduler.liveAttempt(task.stage);
      (live === task.attempt ? this.current : this.late).push(task);
      if (live !== undefined && live !== task.attempt) this.stirFor(STIRRED_STEPS);
    }
  }

  private stirFor(steps: number): void {
    this.stirredUntil = Math.max(this.stirredUntil, this.steps + steps);
  }

  private draw(): Move | undefined {
    const { temper, world, current, late } = this;
    const { cluster } = world;
    const { dag, results } = cluster.held;
    const weights = this.steps <= this.stirredUntil ? temper.stirred : temper.calm;
    const offer = world.wantsOffers ? weights.offer : 0;
    const finish = offer + (current.length > 0 ? weights.finish : 0);
    const lateFinish = finish + (late.length > 0 ? weights.lateFinish : 0);
    const timer = lateFinish + (cluster.timers > 0 ? weights.timer : 0);
    const backlog = cluster.scheduler.queued("dag") + cluster.scheduler.queued("results");
    const release = timer + (backlog > 0 ? weights.release : 0);
    const submit = release + (cluster.jobsSubmitted < cluster.outcomes.length ? weights.submit : 0);
    if (submit === 0) return undefined;

    const faulty = this.faults < temper.faults && this.steps >= temper.faultlessSteps ? 1 : 0;
    const exposed = faulty * (current.length + late.length / 8);
    const delay = submit + (dag && results ? 0 : weights.delay);
    const throws = delay + Math.min(exposed, 1) * weights.throw;
    // A fetch failure is worth most when it leaves a zombie with tasks in flight.
    const fetchFail = throws + (exposed >= 2 ? 2 : exposed / 4) * weights.fetchFail;
    const lose = fetchFail + faulty * weights.lose;
    const loseHost = lose + faulty * weights.loseHost;

    const drawn = this.random.float() * (loseHost + faulty * weights.cancel);
    if (drawn < offer) return "offer";
    if (drawn < finish) return "finish";
    if (drawn < lateFinish) return "lateFinish";
    if (drawn < timer) return "timer";
    if (drawn < release) return "release";
    if (drawn < submit) return "submit";
    if (drawn < delay) return "delay";
    if (drawn < throws) return "throw";
    if (drawn < fetchFail) return "fetchFail";
    if (drawn < lose) return "lose";
    return drawn < loseHost ? "loseHost" : "cancel";
  }

  private make(move: Move): void {
    const { random, world } = this;
    const { cluster } = world;
    switch (move) {
      case "offer":
        world.offer(random.pick(cluster.alive), random.int(1, this.temper.widestOffer));
        break;
      case "finish":
      case "lateFinish":
        this.finish(this.pickTask(move === "finish" ? this.current : this.late));
        break;
      case "timer":
        cluster.fireTimers();
        break;
      case "submit":
        this.submit();
        break;
      case "delay":
        this.delay();
        break;
      case "release":
        cluster.hold(
          cluster.held.results && (!cluster.held.dag || random.chance(0.5)) ? "results" : "dag",
          false,
        );
        break;
      default:
        if (this.inject(move)) this.faults++;
    }
  }

  private pickTask(tasks: readonly Task[]): Task {
    const last = this.random.chance(this.temper.focus) ? (this.late[0] ?? this.lastEnded) : undefined;
    const twin =
      last && tasks.find(({ stage, partition }) => stage === last.stage && partition === last.partition);
    return this.world.oldestCopyOf(twin ?? this.random.pick(tasks));
  }

  private pickExecutor(): string {
    const { alive } = this.world.cluster;
    const suspect = this.random.chance(this.temper.focus)
      ? (this.random.chance(0.5) ? this.lastFailed : this.lastEnded)?.executor
      : undefined;
    return suspect !== undefined && alive.includes(suspect) ? suspect : this.random.pick(alive);
  }

  private end(task: Task, end: TaskEnd): void {
    // A zombie's result in a queue overlaps whatever attempt comes next.
    if (this.world.cluster.held.dag && this.late.includes(task)) this.stirFor(3 * STIRRED_STEPS);
    this.lastEnded = task;
    if (end.kind !== "succeeded") this.lastFailed = task;
    this.world.end(task, end);
  }

  /** A task whose input's executor has died may have fetched it in time, or not. */
  private finish(task: Task): void {
    const { inputs, cluster } = this.world;
    const failures = inputs.failuresOf(task);
    const tried = failures.length > 0 ? this.random.pick(failures) : undefined;
    const served = this.setup.conf["spark.shuffle.service.enabled"] === "true";
    const fails = tried && (!tried.blamed || (!served && !cluster.alive.includes(tried.blamed.executor)));
    this.end(task, fails ? tried : SUCCEEDED);
  }

  /** One thread falls behind. If the other is behind already, it mostly catches up just then. */
  private delay(): void {
    const { cluster } = this.world;
    const { dag, results } = cluster.held;
    if (!dag && !results) cluster.hold(this.random.chance(0.7) ? "dag" : "results", true);
    else {
      cluster.hold(dag ? "results" : "dag", true);
      if (this.random.chance(0.7)) cluster.hold(dag ? "dag" : "results", false);
    }
  }

  /** Returns whether the fault was possible. */
  private inject(fault: Move): boolean {
    const { random, world } = this;
    const { cluster } = world;
    if (fault === "cancel") cluster.cancel(random.int(0, cluster.jobsSubmitted - 1));
    else if (fault === "lose") world.lose(this.pickExecutor(), random.chance(0.8) ? "crash" : "preempted");
    else if (fault === "loseHost") this.loseHost(world.hostOf(this.pickExecutor()));
    else {
      const hitsLive = this.current.length > 0 && (this.late.length === 0 || random.chance(0.85));
      const task = this.pickTask(hitsLive ? this.current : this.late);
      const failures = world.inputs.failuresOf(task);
      if (fault === "fetchFail" && failures.length === 0) return false;
      this.end(task, fault === "throw" ? THREW : random.pick(failures));
    }
    return true;
  }

  private loseHost(host: string): void {
    const { random, world } = this;
    const { cluster } = world;
    for (const executor of cluster.alive.filter((executor) => world.hostOf(executor) === host)) {
      if (!cluster.ended) world.lose(executor, "worker");
    }
    if (!cluster.ended && random.chance(0.5)) cluster.removeWorker(host);
  }
}
