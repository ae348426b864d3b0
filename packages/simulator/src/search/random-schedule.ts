import type { Note, TaskEnd } from "@stagelab/scheduler";
import { canEnd } from "../harness/hang-proof.js";
import { KILLED, SUCCEEDED, THREW } from "../harness/harness.js";
import { type Input, inputOf } from "../harness/shuffle-files.js";
import type { Subject } from "../harness/subject.js";
import { type ExecutorState, isWorking, type TaskRun } from "../harness/task-runs.js";
import type { Watcher } from "../harness/watcher.js";
import type { Random } from "../random.js";
import type { Setup } from "../scenario/jobs.js";
import type { Step } from "../scenario/schema.js";
import type { StateTrace } from "./coverage.js";
import type { SwarmConfig, Weights } from "./swarm-config.js";
import { World } from "./world.js";

/** A part of a schedule. From `step` on, moves are drawn from `random` with `config`, and include up to `failures`. */
export interface Phase {
  readonly step: number;
  readonly random: Random;
  readonly config: SwarmConfig;
  readonly failures: number;
}

/** Everything needed to replay a schedule. A mutant keeps its parent's first phases and adds one of its own. */
export interface Genome {
  readonly setup: Setup;
  /** A bit for each optional feature of the setup, such as speculation or a second job. */
  readonly features: number;
  /** Whether executors may be decommissioned. */
  readonly decommissions: boolean;
  /** Steps that come before the random ones. */
  readonly script?: readonly Step[];
  readonly phases: readonly Phase[];
  /** The most steps to play before the drain. */
  readonly steps: number;
}

const OVERLAP_STEPS = 3;
const CORES_FOR_ALL = 100;
const ADVANCES_MS = [200, 1000, 3000, 3000, 10_000];

type Move = keyof Weights;

/** Plays one genome. Each step is drawn from the moves that are possible just then, with no knowledge of any fault. */
export class RandomSchedule implements Watcher {
  readonly world: World;
  steps = 0;
  /** By stage: the number of its newest attempt. */
  readonly newestAttempts: number[] = [];
  private random: Random;
  private config: SwarmConfig;
  private failuresLeft = 0;
  private overlapUntil = -1;
  private lastEnded: TaskRun | undefined = undefined;
  private lastFailed: TaskRun | undefined = undefined;
  /** By stage: the newest attempt, or -1 if a fetch failure has ended it. */
  private readonly liveAttempts: number[] = [];
  // The running tasks of live task sets (`current`) and of zombies (`late`). Both are rebuilt at each step.
  private readonly current: TaskRun[] = [];
  private readonly late: TaskRun[] = [];

  constructor(
    readonly genome: Genome,
    subject: Subject,
    watchers: readonly Watcher[],
    private readonly trace?: StateTrace,
  ) {
    ({ random: this.random, config: this.config } = genome.phases[0] as Phase);
    this.world = new World(genome.setup, subject, [this, ...watchers]);
  }

  note(note: Note): void {
    if (note.type === "stageSubmitted")
      this.liveAttempts[note.stage] = this.newestAttempts[note.stage] = note.attempt;
    this.trace?.note(note, this);
  }

  /** Plays steps until the genome runs out, the jobs end, only failures are possible, or `isCalm` holds. */
  run(): void {
    const { harness } = this.world;
    const { phases, steps, script } = this.genome;
    harness.start();
    if (script) this.world.follow(script);
    for (let next = 0; this.steps < steps && !harness.ended; this.steps++) {
      const phase = next < phases.length ? phases[next] : undefined;
      if (phase?.step === this.steps) {
        this.random = phase.random.clone();
        this.config = phase.config;
        this.failuresLeft = phase.failures;
        next++;
      }
      if (this.config.dagLags && !harness.held.dag) harness.hold("dag", true);
      this.sortRunning();
      const move = phase === undefined && this.isCalm() ? undefined : this.draw();
      if (move === undefined) break;
      this.make(move);
      this.trace?.afterStep(this);
    }
    // A scenario submits all of its jobs, even if the run was cut short.
    while (harness.jobsSubmitted < harness.jobs.length && !harness.crash) this.submit();
  }

  /** True if no failure is left to inject and the earlier ones have played out, so the drain can finish the run. */
  private isCalm(): boolean {
    const { harness } = this.world;
    if (this.failuresLeft > 0 || this.late.length > 0 || harness.hasBacklog || harness.isTimed) return false;
    if (this.genome.decommissions && harness.alive.some(isLeaving)) return false;
    return this.steps > this.overlapUntil && harness.timers.length === 0 && harness.jobs.length === 1;
  }

  private submit(): void {
    this.world.harness.hold("dag", false);
    this.world.harness.submitNextJob();
  }

  private sortRunning(): void {
    const { current, late } = this;
    // Setting the length to 0 would give up the arrays' storage, and `pop` keeps it.
    while (current.length > 0) current.pop();
    while (late.length > 0) late.pop();
    for (const run of this.world.harness.running) {
      if (run.executor.dead || !canEnd(run)) continue;
      const live = this.liveAttempts[run.task.stage] ?? run.task.attempt;
      if (live === run.task.attempt) current.push(run);
      else late.push(run);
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
    const noticeDeath = release + (harness.alive.some(isDead) ? weights.noticeDeath : 0);
    const submit = noticeDeath + (harness.jobsSubmitted < harness.jobs.length ? weights.submit : 0);
    const waits = harness.isTimed && harness.timers.some(({ purpose }) => purpose === "localityWait");
    if (submit === 0 && !waits) return undefined;

    // Speculation ignores zombies, so advancing the clock while only they run would waste steps.
    const advance =
      submit + (waits || (harness.settings.speculation && current.length > 0) ? weights.advance : 0);
    const mayFail = this.failuresLeft > 0 && this.steps >= config.stepsBeforeFailures ? 1 : 0;
    const exposed = mayFail * (current.length + late.length / 8);
    const hold = advance + (dag && results ? 0 : weights.hold);
    const throws = hold + Math.min(exposed, 1) * weights.throw;
    // Favour a fetch failure when other tasks are running, since it then leaves a zombie that can still report.
    const fetchFail = throws + (exposed >= 2 ? 2 : exposed / 4) * weights.fetchFail;
    // Favour an executor loss when messages are queued, since it can then overtake one.
    const lose = fetchFail + mayFail * weights.lose * (harness.hasBacklog ? 4 : 1);
    const die = lose + mayFail * weights.die;
    const loseHost = die + mayFail * weights.loseHost;

    const cancel = loseHost + mayFail * weights.cancel;
    const { decommissions } = this.genome;
    const decommission = cancel + (decommissions ? mayFail * weights.decommission : 0);
    const anyLeaving = decommissions && harness.alive.some(isLeaving);
    const migrate = decommission + (anyLeaving ? weights.migrate : 0);

    const drawn = this.random.float() * (migrate + (anyLeaving ? weights.leave : 0));
    if (drawn < offer) return "offer";
    if (drawn < finish) return "finish";
    if (drawn < lateFinish) return "lateFinish";
    if (drawn < resubmit) return "resubmit";
    if (drawn < release) return "release";
    if (drawn < noticeDeath) return "noticeDeath";
    if (drawn < submit) return "submit";
    if (drawn < advance) return "advance";
    if (drawn < hold) return "hold";
    if (drawn < throws) return "throw";
    if (drawn < fetchFail) return "fetchFail";
    if (drawn < lose) return "lose";
    if (drawn < die) return "die";
    if (drawn < loseHost) return "loseHost";
    if (drawn < cancel) return "cancel";
    if (drawn < decommission) return "decommission";
    return drawn < migrate ? "migrate" : "leave";
  }

  private make(move: Move): void {
    const { random, world } = this;
    const { harness } = world;
    if (move === "offer") this.offer();
    // With a barrier stage, a batch of offers is one round, which single events would not repeat.
    else if (move === "finish" && this.config.batches && !harness.barriers && random.chance(0.5))
      this.succeedSeveral();
    else if (move === "finish") this.finish(this.pickTask(this.current));
    else if (move === "lateFinish") this.finish(this.pickTask(this.late));
    else if (move === "resubmit") harness.resubmit();
    else if (move === "advance") harness.advance(random.pick(ADVANCES_MS));
    else if (move === "noticeDeath") world.lose(harness.alive.find(isDead) as ExecutorState, "crash");
    else if (move === "migrate")
      harness.migrate(
        random.pick(harness.alive.filter(isLeaving)).id,
        random.pick(harness.alive.filter(isWorking)).id,
      );
    else if (move === "leave") world.lose(random.pick(harness.alive.filter(isLeaving)), "decommissioned");
    else if (move === "submit") this.submit();
    else if (move === "hold") this.holdQueue();
    else if (move === "release") {
      harness.hold(
        harness.held.results && (!harness.held.dag || random.chance(0.5)) ? "results" : "dag",
        false,
      );
    } else if (this.inject(move)) this.failuresLeft--;
  }

  private offer(): void {
    const { random, world } = this;
    const { harness, worthOffering } = world;
    const allFree = harness.settings.localityWaitMs !== 0 && random.chance(0.3);
    const someCores = (): number => random.int(1, this.config.widestOffer);
    if (harness.scheduler.hasUnorderedTasks) world.offer(random.pick(worthOffering), CORES_FOR_ALL, allFree);
    else if (!harness.barriers) world.offer(random.pick(worthOffering), someCores(), allFree);
    else if (worthOffering.length === 1 || random.chance(0.3))
      world.offer(random.pick(worthOffering), random.int(1, world.widestBarrier + 1), allFree);
    else {
      const most = Math.ceil(world.widestBarrier / worthOffering.length) + 1;
      world.offerRound(
        worthOffering.map(({ id }) => ({ executor: id, cores: random.int(1, most) })),
        allFree,
      );
    }
  }

  private pickTask(runs: readonly TaskRun[]): TaskRun {
    const last = this.random.chance(this.config.focus) ? (this.late[0] ?? this.lastEnded)?.task : undefined;
    const twin =
      last && runs.find(({ task }) => task.stage === last.stage && task.partition === last.partition);
    return this.world.oldestCopyOf(twin ?? this.random.pick(runs));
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
    // A zombie's result in the held queue may be handled during the next attempt, so count that as an overlap.
    if (this.world.harness.held.dag && this.late.includes(run)) this.overlapFor(3 * OVERLAP_STEPS);
    if (end.kind === "fetchFailed" && this.liveAttempts[stage] === attempt) this.liveAttempts[stage] = -1;
    this.lastEnded = run;
    if (end.kind !== "succeeded") this.lastFailed = run;
    this.world.harness.end(run, end);
  }

  private pickInput({ reads }: TaskRun): Input | undefined {
    if (reads.length === 0) return undefined;
    const read = this.random.pick(reads);
    return inputOf(read, this.random.int(0, read.runs.length - 1));
  }

  /** A task that was asked to stop may still finish. If an input was lost after its launch, it may fail to fetch. */
  private finish(run: TaskRun): void {
    const input = this.pickInput(run);
    if (run.waitsInBarrier || (run.askedToStop && this.random.chance(this.config.killsInTime)))
      this.end(run, KILLED);
    else this.end(run, run.fetchFailure ?? (input?.isGone ? input.failure : SUCCEEDED));
  }

  private succeedSeveral(): void {
    const { world, random } = this;
    const canSucceed = (run: TaskRun): boolean =>
      !run.fetchFailure && !run.executor.decommissioning && world.oldestCopyOf(run) === run;
    const runs = [...this.late, ...this.current].filter((run) => canSucceed(run) && random.chance(0.8));
    this.lastEnded = runs.at(-1) ?? this.lastEnded;
    if (runs.length > 0) world.harness.succeedAndOffer(runs);
  }

  /** Holds one queue. If the other queue is held already, it is usually released at the same moment. */
  private holdQueue(): void {
    const { harness } = this.world;
    const { dag, results } = harness.held;
    if (!dag && !results) harness.hold(this.random.chance(0.7) ? "dag" : "results", true);
    else {
      harness.hold(dag ? "results" : "dag", true);
      if (this.random.chance(0.7)) harness.hold(dag ? "dag" : "results", false);
    }
  }

  /** Returns false if the failure was impossible, such as a fetch failure in a task that reads nothing. */
  private inject(failure: Move): boolean {
    const { random, world } = this;
    const { harness } = world;
    if (failure === "cancel") harness.cancel(random.int(0, harness.jobsSubmitted - 1));
    else if (failure === "lose") world.lose(this.pickExecutor(), random.chance(0.8) ? "crash" : "preempted");
    else if (failure === "die") world.die(this.pickExecutor());
    else if (failure === "decommission") {
      const executor = this.pickExecutor();
      if (!isWorking(executor)) return false;
      world.decommission(executor);
    } else if (failure === "loseHost") this.loseHost(this.pickExecutor().host);
    else {
      const hitsLive = this.current.length > 0 && (this.late.length === 0 || random.chance(0.85));
      const run = this.pickTask(hitsLive ? this.current : this.late);
      const input = this.pickInput(run);
      const end = failure === "throw" ? THREW : (run.fetchFailure ?? input?.failure);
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

const isLeaving = ({ dead, decommissioning }: ExecutorState): boolean => decommissioning && !dead;
const isDead = ({ dead }: ExecutorState): boolean => dead;
