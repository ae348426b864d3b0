import type { Random } from "../random.js";

/** The relative odds of each kind of move. A move that is impossible at a step is not drawn. */
export interface Weights {
  readonly offer: number;
  readonly finish: number;
  /** A task of a zombie task set ends. */
  readonly lateFinish: number;
  readonly resubmit: number;
  readonly advance: number;
  /** The driver finds out that an executor has died. */
  readonly noticeDeath: number;
  readonly submit: number;
  readonly hold: number;
  readonly release: number;
  readonly throw: number;
  readonly fetchFail: number;
  readonly lose: number;
  readonly die: number;
  readonly loseHost: number;
  readonly cancel: number;
  /** These three are drawn only for a genome that `decommissions`. In `leave`, an executor that had notice goes. */
  readonly decommission: number;
  readonly migrate: number;
  readonly leave: number;
}

/** Swarm testing: each schedule has its own weights, so that orders which are rare under any fixed ones come up. */
export interface SwarmConfig {
  readonly weights: Weights;
  /** Used while two attempts or two copies of a task run at once, and for a few steps after. Most races need that. */
  readonly overlapWeights: Weights;
  /** No failure is injected before this step. Otherwise they would all be spent on the first stage. */
  readonly stepsBeforeFailures: number;
  readonly widestOffer: number;
  /** The chance that a step reuses the partition or executor of a recent one. A race needs two events on the same one. */
  readonly focus: number;
  /** The DAG scheduler's queue is held again as soon as it is released, so it handles its events only in bursts. */
  readonly dagLags: boolean;
  /** Tasks sometimes succeed several at a time and have their cores offered at once, as in a benchmark. */
  readonly batches: boolean;
  /** The chance that a task which was asked to stop ends as killed, and does not finish first. */
  readonly killsInTime: number;
}

export function randomSwarmConfig(random: Random): SwarmConfig {
  const around = (middle: number, octaves: number): number =>
    middle * Math.exp((random.float() * 2 - 1) * octaves * Math.LN2);
  const sometimes = (chance: number, middle: number): number =>
    random.chance(chance) ? around(middle, 2) : 0;
  const holds = random.chance(0.5);
  const dagLags = holds && random.chance(0.5);
  const weights: Weights = {
    offer: around(5, 2),
    finish: around(2, 1),
    lateFinish: !dagLags && random.chance(0.7) ? 0.001 : around(0.7, 2),
    resubmit: around(3, 3),
    advance: around(1.5, 2),
    noticeDeath: around(0.4, 3),
    submit: random.chance(0.3) ? 0.001 : around(1.5, 2),
    hold: holds && !dagLags ? sometimes(0.6, 0.4) : 0,
    release: around(1, 2),
    throw: sometimes(0.35, 0.3),
    fetchFail: sometimes(0.85, 1),
    lose: sometimes(dagLags ? 0.8 : 0.5, 0.15),
    die: sometimes(0.25, 0.15),
    loseHost: sometimes(0.1, 0.1),
    cancel: sometimes(0.05, 0.1),
    decommission: around(0.7, 2),
    migrate: sometimes(0.85, 1),
    leave: around(0.3, 3),
  };
  const overlapWeights: Weights = {
    offer: around(2, 1),
    finish: around(0.7, 2),
    lateFinish: around(0.7, 1),
    resubmit: weights.resubmit,
    advance: weights.advance,
    noticeDeath: weights.noticeDeath,
    submit: weights.submit,
    hold: holds ? around(1, 1) : 0,
    release: around(1, 1),
    throw: sometimes(0.6, 1),
    fetchFail: sometimes(0.4, 0.5),
    lose: sometimes(0.7, 0.5),
    die: weights.die,
    loseHost: sometimes(0.1, 0.3),
    cancel: weights.cancel,
    decommission: weights.decommission,
    migrate: weights.migrate,
    leave: weights.leave,
  };
  return {
    weights,
    overlapWeights,
    stepsBeforeFailures: random.int(0, 8),
    widestOffer: random.int(1, 5),
    focus: random.float(),
    dagLags,
    batches: random.chance(0.15),
    killsInTime: 0.6,
  };
}
