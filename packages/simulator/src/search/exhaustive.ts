import { setImmediate } from "node:timers/promises";
import { checkRange, counted, type Scheduler, type Scheduling, type Variant } from "@stagelab/scheduler";
import { loadVariant } from "@stagelab/variants";
import { THREW } from "../harness/harness.js";
import type { ExecutorState, TaskRun } from "../harness/task-runs.js";
import type { Watcher } from "../harness/watcher.js";
import { inNameOrder } from "../player/scenario-harness.js";
import { Transcript } from "../player/transcript.js";
import type { Setup } from "../scenario/jobs.js";
import { hostLabel } from "../scenario/relabel.js";
import type { Scenario } from "../scenario/schema.js";
import { conclude, type Exploration } from "./findings.js";
import { Fingerprinter, traceable } from "./fingerprint.js";
import { addRun, hasLoop, judge, LOOPS, type Tally } from "./tally.js";
import { repeatBriefly, returnsInTime } from "./watchdog.js";
import { possibleFetchFailures, World } from "./world.js";

export interface ExhaustiveOptions {
  /** The most injected failures in one schedule. Holding a queue counts as one. Default: 1. */
  readonly faults?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  /** `states` is the number of states visited. `known` adds the branches that have not been tried yet. */
  readonly onProgress?: ((states: number, known: number, findings: number) => void) | undefined;
}

/** Here `runs` is the number of distinct final states. */
export interface ExhaustiveExploration extends Exploration {
  readonly bound: string;
  readonly states: number;
  /** False if the search was stopped before it had covered the bound. */
  readonly complete: boolean;
}

/** The smallest job in which a map stage can finish one task and fail another's fetch, and so become a zombie. */
const SETUP: Setup = {
  conf: {},
  stages: [
    { id: 0, partitions: 1, parents: [] },
    { id: 1, partitions: 2, parents: [0] },
    { id: 2, partitions: 1, parents: [1] },
  ],
  executors: [1, 2].map((number) => ({ id: `${number}`, host: hostLabel(number) })),
};
const MAX_FAILURES = 2;
/** A run that is still going here is drained. */
const MAX_STEPS = 200;
const QUEUES = ["dag", "results"] as const;

type Move = () => void;

/** One run. Its `path` gives, for each step, the index of the chosen move among the moves that were possible. */
class Walk {
  readonly world: World;
  readonly path: number[] = [];
  private readonly scheduler: Scheduler;
  /** After the last failure, all tasks launch on this one executor. That keeps the number of states manageable. */
  private lastExecutor: ExecutorState | undefined = undefined;

  constructor(
    scheduling: Scheduling,
    private failuresLeft: number,
    watchers: readonly Watcher[] = [],
  ) {
    this.world = new World(SETUP, { scheduling }, watchers);
    this.scheduler = this.world.harness.scheduler as Scheduler;
  }

  /** Everything that affects the rest of the run. Two walks with equal states need to be continued only once. */
  get state(): object {
    const { harness, worthOffering } = this.world;
    const { alive, held, timers, invariants } = harness;
    const tasks = this.running().map((run) => [run.task, run.fetchFailure, possibleFetchFailures(run)]);
    const steering = [this.failuresLeft, this.lastExecutor?.id, worthOffering.length > 0];
    return [steering, this.scheduler, tasks, alive.map(({ id }) => id), held, timers.length, invariants];
  }

  follow(path: readonly number[]): this {
    this.world.harness.start();
    for (const choice of path) this.take(choice);
    return this;
  }

  take(choice: number): void {
    const ordinary = this.ordinaryMoves();
    const move = ordinary[choice] ?? this.failureMoves()[choice - ordinary.length];
    if (choice >= ordinary.length) this.failuresLeft--;
    this.path.push(choice);
    move?.();
  }

  /** The number of possible moves, or 0 if the run is over and only needs draining. */
  countMoves(): number {
    const { ended, isBroken } = this.world.harness;
    const ordinary = ended || isBroken || this.path.length === MAX_STEPS ? 0 : this.ordinaryMoves().length;
    return ordinary === 0 ? 0 : ordinary + this.failureMoves().length;
  }

  private running(): TaskRun[] {
    return this.world.harness.running.toSorted(inNameOrder);
  }

  /** The moves other than failures. Offers have one core, since a wider offer is the same as several of those. */
  private ordinaryMoves(): Move[] {
    const { world } = this;
    const { harness } = world;
    const moves = this.running().map(
      (run): Move =>
        () =>
          harness.end(world.oldestCopyOf(run)),
    );
    if (world.worthOffering.length > 0 && this.hasIdleTask())
      for (const executor of this.offerers()) moves.push(() => this.offer(executor));
    if (harness.awaitsResubmit) moves.push(() => harness.resubmit());
    for (const queue of QUEUES)
      if (this.scheduler.queued(queue) > 0) moves.push(() => harness.hold(queue, false));
    return moves;
  }

  private offerers(): readonly ExecutorState[] {
    const { alive } = this.world.harness;
    // Before the first launch the executors are interchangeable, so trying one is enough.
    if (this.path.length === 0) return alive.slice(0, 1);
    return this.lastExecutor === undefined ? alive : [this.lastExecutor];
  }

  private offer(executor: ExecutorState): void {
    if (this.failuresLeft === 0) this.lastExecutor = executor;
    this.world.offer(executor, 1);
  }

  private hasIdleTask(): boolean {
    for (const set of this.scheduler.taskSets()) {
      if (!set.isZombie && set.partitions.some((partition) => set.stateOf(partition) === "idle")) return true;
    }
    return false;
  }

  private failureMoves(): Move[] {
    const { world } = this;
    const { harness } = world;
    const moves: Move[] = [];
    if (this.failuresLeft === 0) return moves;
    for (const run of this.running()) {
      for (const end of [THREW, ...possibleFetchFailures(run)])
        moves.push(() => harness.end(world.oldestCopyOf(run), end));
    }
    for (const executor of harness.alive) moves.push(() => world.lose(executor, "crash"));
    for (const queue of QUEUES) if (!harness.held[queue]) moves.push(() => harness.hold(queue, true));
    return moves;
  }
}

/** Plays every order of every possible step within a small bound, visiting each distinct state once. */
export async function exploreExhaustively(
  variant: Variant | string = "patched",
  { faults = 1, signal, onProgress }: ExhaustiveOptions = {},
): Promise<ExhaustiveExploration> {
  checkRange("faults", faults, 0, MAX_FAILURES);
  const started = performance.now();
  const loaded = typeof variant === "string" ? await loadVariant(variant) : variant;
  const target = { subject: loaded };
  const policy = traceable(loaded.scheduling);
  const tally: Tally = { runs: 0, steps: 0, failures: [] };
  const fingerprinter = new Fingerprinter([SETUP, policy]);
  const seen = new Set<string>();
  const untried: number[][] = [[]];

  const scenarioOf = (path: readonly number[]): Scenario => {
    const transcript = new Transcript();
    returnsInTime(() => new Walk(loaded.scheduling, faults, [transcript]).follow(path));
    return { name: "the exhaustive search", ...SETUP, steps: transcript.steps };
  };
  const finish = ({ world, path }: Walk): void =>
    addRun(tally, path.length, world.harness.converges() ? undefined : judge(scenarioOf(path), target));
  // A scheduler cannot be copied, so each branch is played again from the start.
  const descend = (walk: Walk): void => {
    for (;;) {
      const state = fingerprinter.of(walk.state);
      if (seen.has(state)) return;
      seen.add(state);
      const moves = walk.countMoves();
      if (moves === 0) break;
      for (let choice = 1; choice < moves; choice++) untried.push([...walk.path, choice]);
      walk.take(0);
    }
    finish(walk);
  };

  let walk = new Walk(policy, faults);
  const walkForAWhile = repeatBriefly(() => {
    walk = new Walk(policy, faults);
    descend(walk.follow(untried.pop() as number[]));
    return untried.length > 0;
  });

  while (untried.length > 0 && !signal?.aborted && !hasLoop(tally)) {
    if (!returnsInTime(walkForAWhile)) {
      const { path } = walk;
      const again = (): unknown => new Walk(policy, faults).follow(path).world.harness.converges();
      // The timeout was a stall, not a loop. It left a branch half explored, so start the search again.
      if (returnsInTime(again)) return exploreExhaustively(loaded, { faults, signal, onProgress });
      addRun(tally, path.length, { violation: LOOPS, scenario: scenarioOf(path) });
    }
    onProgress?.(seen.size, seen.size + untried.length, tally.failures.length);
    await setImmediate();
  }
  const chain = SETUP.stages.map(({ partitions }) => partitions).join(", ");
  return {
    ...(await conclude(tally, target, started)),
    bound: `a chain of stages of ${chain} tasks, ${SETUP.executors.length} executors, at most ${counted(faults, "failure")}`,
    states: seen.size,
    complete: untried.length === 0 && !hasLoop(tally),
  };
}
