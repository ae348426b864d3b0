import { setImmediate } from "node:timers/promises";
import { checkRange, type Scheduling, type Variant } from "@stagelab/scheduler";
import { loadVariant } from "@stagelab/variants";
import { SUCCEEDED, THREW } from "../player/scripted-cluster.js";
import type { Setup } from "../scenario/jobs.js";
import { hostLabel } from "../scenario/relabel.js";
import { conclude, type Exploration } from "./findings.js";
import { Fingerprinter, traceable } from "./fingerprint.js";
import { addFailingRun, type Tally } from "./search.js";
import { Transcript } from "./transcript.js";
import { MAX_STEPS, World } from "./world.js";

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
const PATHS_BETWEEN_YIELDS = 500;
const QUEUES = ["dag", "results"] as const;

type Move = () => void;

/** One run, steered by the position of each move in the list of those that are possible. */
class Walk {
  readonly world: World;
  readonly path: number[] = [];
  /** Takes every task that launches after the last fault, which keeps the bound within reach. */
  lastExecutor: string | undefined = undefined;

  constructor(
    policy: Scheduling,
    public faultsLeft: number,
    path: readonly number[],
    transcript?: Transcript,
  ) {
    this.world = new World(SETUP, policy, transcript);
    for (const choice of path) this.take(choice);
  }

  take(choice: number): void {
    const ordinary = this.ordinaryMoves();
    if (choice < ordinary.length) ordinary[choice]?.();
    else {
      this.faults()[choice - ordinary.length]?.();
      this.faultsLeft--;
    }
    this.path.push(choice);
  }

  /** None once the run is over: then it must converge. */
  countMoves(): number {
    const over = this.world.cluster.ended || this.world.isBroken || this.path.length === MAX_STEPS;
    const ordinary = over ? 0 : this.ordinaryMoves().length;
    return ordinary === 0 ? 0 : ordinary + this.faults().length;
  }

  /** A wider offer is the same as several of one core. */
  private ordinaryMoves(): Move[] {
    const { world } = this;
    const { cluster, inputs } = world;
    const moves: Move[] = [];
    for (const task of cluster.running) {
      if (world.oldestCopyOf(task) === task)
        moves.push(() => world.end(task, inputs.certainFailureOf(task) ?? SUCCEEDED));
    }
    if (world.wantsOffers && this.hasIdleTask())
      for (const executor of this.offerers()) moves.push(() => this.offer(executor));
    if (cluster.timers > 0) moves.push(() => cluster.fireTimers());
    for (const queue of QUEUES) {
      if (cluster.scheduler.queued(queue) > 0) moves.push(() => cluster.hold(queue, false));
    }
    return moves;
  }

  private offerers(): readonly string[] {
    const { alive } = this.world.cluster;
    // The executors are alike until one of them has had a task.
    if (this.path.length === 0) return alive.slice(0, 1);
    return this.lastExecutor === undefined ? alive : [this.lastExecutor];
  }

  private offer(executor: string): void {
    if (this.faultsLeft === 0) this.lastExecutor = executor;
    this.world.offer(executor, 1);
  }

  private hasIdleTask(): boolean {
    for (const set of this.world.cluster.scheduler.taskSets()) {
      if (!set.isZombie && set.partitions.some((partition) => set.stateOf(partition) === "idle")) return true;
    }
    return false;
  }

  private faults(): Move[] {
    const { world } = this;
    const { cluster, inputs } = world;
    const moves: Move[] = [];
    if (this.faultsLeft === 0) return moves;
    for (const task of cluster.running) {
      if (world.oldestCopyOf(task) !== task) continue;
      for (const end of [THREW, ...inputs.failuresOf(task)]) moves.push(() => world.end(task, end));
    }
    for (const executor of cluster.alive) moves.push(() => world.lose(executor, "crash"));
    for (const queue of QUEUES) if (!cluster.held[queue]) moves.push(() => cluster.hold(queue, true));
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
  const policy = traceable(loaded.scheduling);
  const tally: Tally = { runs: 0, steps: 0, failures: [] };
  const fingerprinter = new Fingerprinter([SETUP, policy]);
  const seen = new Set<string>();
  const untried: number[][] = [[]];

  const finish = ({ world, path }: Walk): void => {
    tally.runs++;
    tally.steps += path.length;
    if (world.converges()) return;
    const transcript = new Transcript();
    new Walk(loaded.scheduling, faults, path, transcript);
    addFailingRun(tally, { name: "the exhaustive search", ...SETUP, steps: transcript.steps }, loaded);
  };
  // A scheduler cannot be copied, so each branch is played again from the start.
  const descend = (walk: Walk): void => {
    for (;;) {
      const state = fingerprinter.of([walk.faultsLeft, walk.lastExecutor, walk.world]);
      if (seen.has(state)) return;
      seen.add(state);
      const moves = walk.countMoves();
      if (moves === 0) break;
      for (let choice = 1; choice < moves; choice++) untried.push([...walk.path, choice]);
      walk.take(0);
    }
    finish(walk);
  };

  for (let paths = 1; untried.length > 0 && !signal?.aborted; paths++) {
    descend(new Walk(policy, faults, untried.pop() as number[]));
    if (paths % PATHS_BETWEEN_YIELDS > 0) continue;
    onProgress?.(seen.size, seen.size + untried.length, tally.failures.length);
    await setImmediate();
  }
  const chain = SETUP.stages.map(({ partitions }) => partitions).join(", ");
  return {
    ...conclude(tally, loaded, started),
    bound: `a chain of stages of ${chain} tasks, ${SETUP.executors.length} executors, at most ${faults} ${faults === 1 ? "fault" : "faults"}`,
    states: seen.size,
    complete: untried.length === 0,
  };
}
