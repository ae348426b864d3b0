import { setImmediate } from "node:timers/promises";
import { checkRange, type Scheduler, type Scheduling, type Variant } from "@stagelab/scheduler";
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
import { forASlice, returnsInTime } from "./watchdog.js";
import { possibleFetchFailures, World } from "./world.js";

export interface ExhaustiveOptions {
  /** The most faults in one schedule. Holding a queue counts as one. Default: 1. */
  readonly faults?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  /** `known` also counts the branches that wait their turn. */
  readonly onProgress?: ((states: number, known: number, findings: number) => void) | undefined;
}

/** `runs` counts the distinct ends that schedules came to. */
export interface ExhaustiveExploration extends Exploration {
  readonly bound: string;
  readonly states: number;
  /** False if the search was stopped before it had covered the bound. */
  readonly complete: boolean;
}

/** The smallest job in which a stage can have a zombie with one task finished and lose its input too. */
const SETUP: Setup = {
  conf: {},
  stages: [
    { id: 0, partitions: 1, parents: [] },
    { id: 1, partitions: 2, parents: [0] },
    { id: 2, partitions: 1, parents: [1] },
  ],
  executors: [1, 2].map((number) => ({ id: `${number}`, host: hostLabel(number) })),
};
const MAX_FAULTS = 2;
/** A run that is still going here is drained. */
const MAX_STEPS = 200;
const QUEUES = ["dag", "results"] as const;

type Move = () => void;

/** One run, steered by the position of each move in the list of those that are possible. */
class Walk {
  readonly world: World;
  readonly path: number[] = [];
  private readonly scheduler: Scheduler;
  /** Takes every task that launches after the last fault, which keeps the bound within reach. */
  private lastExecutor: ExecutorState | undefined = undefined;

  constructor(
    scheduling: Scheduling,
    private faultsLeft: number,
    watchers: readonly Watcher[] = [],
  ) {
    this.world = new World(SETUP, { scheduling }, watchers);
    this.scheduler = this.world.harness.scheduler as Scheduler;
  }

  /** All that decides what can still happen. */
  get state(): object {
    const { harness, worthOffering } = this.world;
    const { alive, held, timers, invariants } = harness;
    const tasks = this.running().map((run) => [run.task, run.fetchFailure, possibleFetchFailures(run)]);
    const steering = [this.faultsLeft, this.lastExecutor?.id, worthOffering.length > 0];
    return [steering, this.scheduler, tasks, alive.map(({ id }) => id), held, timers.length, invariants];
  }

  follow(path: readonly number[]): this {
    this.world.harness.start();
    for (const choice of path) this.take(choice);
    return this;
  }

  take(choice: number): void {
    const ordinary = this.ordinaryMoves();
    const move = ordinary[choice] ?? this.faults()[choice - ordinary.length];
    if (choice >= ordinary.length) this.faultsLeft--;
    this.path.push(choice);
    move?.();
  }

  /** None once the run is over: then it must converge. */
  countMoves(): number {
    const { ended, isBroken } = this.world.harness;
    const ordinary = ended || isBroken || this.path.length === MAX_STEPS ? 0 : this.ordinaryMoves().length;
    return ordinary === 0 ? 0 : ordinary + this.faults().length;
  }

  private running(): TaskRun[] {
    return this.world.harness.running.toSorted(inNameOrder);
  }

  /** A wider offer is the same as several of one core. */
  private ordinaryMoves(): Move[] {
    const { world } = this;
    const { harness } = world;
    const moves = this.running().map(
      (run): Move =>
        () =>
          harness.end(world.nameable(run)),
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
    // The executors are alike until one of them has had a task.
    if (this.path.length === 0) return alive.slice(0, 1);
    return this.lastExecutor === undefined ? alive : [this.lastExecutor];
  }

  private offer(executor: ExecutorState): void {
    if (this.faultsLeft === 0) this.lastExecutor = executor;
    this.world.offer(executor, 1);
  }

  private hasIdleTask(): boolean {
    for (const set of this.scheduler.taskSets()) {
      if (!set.isZombie && set.partitions.some((partition) => set.stateOf(partition) === "idle")) return true;
    }
    return false;
  }

  private faults(): Move[] {
    const { world } = this;
    const { harness } = world;
    const moves: Move[] = [];
    if (this.faultsLeft === 0) return moves;
    for (const run of this.running()) {
      for (const end of [THREW, ...possibleFetchFailures(run)])
        moves.push(() => harness.end(world.nameable(run), end));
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
  checkRange("faults", faults, 0, MAX_FAULTS);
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
  const walkForAWhile = forASlice(() => {
    walk = new Walk(policy, faults);
    descend(walk.follow(untried.pop() as number[]));
    return untried.length > 0;
  });

  while (untried.length > 0 && !signal?.aborted && !hasLoop(tally)) {
    if (!returnsInTime(walkForAWhile)) {
      const { path } = walk;
      const again = (): unknown => new Walk(policy, faults).follow(path).world.harness.converges();
      // If the machine only stalled, a branch is half walked, so the search begins again.
      if (returnsInTime(again)) return exploreExhaustively(loaded, { faults, signal, onProgress });
      addRun(tally, path.length, { violation: LOOPS, scenario: scenarioOf(path) });
    }
    onProgress?.(seen.size, seen.size + untried.length, tally.failures.length);
    await setImmediate();
  }
  const chain = SETUP.stages.map(({ partitions }) => partitions).join(", ");
  return {
    ...(await conclude(tally, target, started)),
    bound: `a chain of stages of ${chain} tasks, ${SETUP.executors.length} executors, at most ${faults} ${faults === 1 ? "fault" : "faults"}`,
    states: seen.size,
    complete: untried.length === 0 && !hasLoop(tally),
  };
}
