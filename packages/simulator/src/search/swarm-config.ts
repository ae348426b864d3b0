import type { Random } from "../random.js";

/** The relative odds of each kind of step, where it is possible. */
export interface Weights {
  readonly offer: number;
  readonly finish: number;
  /** A result from a zombie task set. */
  readonly lateFinish: number;
  readonly resubmit: number;
  readonly advance: number;
  /** The driver hears of a death. */
  readonly hear: number;
  readonly submit: number;
  readonly hold: number;
  readonly release: number;
  readonly throw: number;
  readonly fetchFail: number;
  readonly lose: number;
  readonly die: number;
  readonly loseHost: number;
  readonly cancel: number;
}

/** Swarm testing: each schedule has its own weights, so that orders which are rare under any fixed ones come up. */
export interface SwarmConfig {
  readonly weights: Weights;
  /** In force while two attempts of a stage overlap, which is seldom, and for a few steps after. */
  readonly overlapWeights: Weights;
  /** Faults wait for this many steps, or they would all be spent on the first stage. */
  readonly faultlessSteps: number;
  readonly widestOffer: number;
  /** How often a step picks the partition or executor that the last one touched, since races need a pair. */
  readonly focus: number;
  /** The DAG scheduler is always behind: it handles its queue in bursts, and at once falls behind again. */
  readonly dagLags: boolean;
  /** Tasks sometimes succeed several at a time and have their cores offered at once, as in a benchmark. */
  readonly batches: boolean;
  /** How often a task that has been asked to stop does so before it can finish. */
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
    hear: around(0.4, 3),
    submit: random.chance(0.3) ? 0.001 : around(1.5, 2),
    hold: holds && !dagLags ? sometimes(0.6, 0.4) : 0,
    release: around(1, 2),
    throw: sometimes(0.35, 0.3),
    fetchFail: sometimes(0.85, 1),
    lose: sometimes(dagLags ? 0.8 : 0.5, 0.15),
    die: sometimes(0.25, 0.15),
    loseHost: sometimes(0.1, 0.1),
    cancel: sometimes(0.05, 0.1),
  };
  const overlapWeights: Weights = {
    offer: around(2, 1),
    finish: around(0.7, 2),
    lateFinish: around(0.7, 1),
    resubmit: weights.resubmit,
    advance: weights.advance,
    hear: weights.hear,
    submit: weights.submit,
    hold: holds ? around(1, 1) : 0,
    release: around(1, 1),
    throw: sometimes(0.6, 1),
    fetchFail: sometimes(0.4, 0.5),
    lose: sometimes(0.7, 0.5),
    die: weights.die,
    loseHost: sometimes(0.1, 0.3),
    cancel: weights.cancel,
  };
  return {
    weights,
    overlapWeights,
    faultlessSteps: random.int(0, 8),
    widestOffer: random.int(1, 5),
    focus: random.float(),
    dagLags,
    batches: random.chance(0.15),
    killsInTime: 0.6,
  };
}
