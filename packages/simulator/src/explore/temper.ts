import type { Random } from "../random.js";

/** The relative odds of each kind of step, where it is possible. */
export interface Weights {
  readonly offer: number;
  readonly finish: number;
  /** A result from a zombie task set. */
  readonly lateFinish: number;
  readonly timer: number;
  readonly submit: number;
  readonly delay: number;
  readonly release: number;
  readonly throw: number;
  readonly fetchFail: number;
  readonly lose: number;
  readonly loseHost: number;
  readonly cancel: number;
}

/** Each seed has its own, so that orders which are rare under any fixed weights come up. */
export interface Temper {
  readonly calm: Weights;
  /** In force while two attempts of a stage overlap, which is seldom, and for a few steps after. */
  readonly stirred: Weights;
  readonly faults: number;
  /** Faults wait for this many steps, or they would all be spent on the first stage. */
  readonly faultlessSteps: number;
  readonly widestOffer: number;
  /** How often a step picks the partition or executor that the last one touched, since races need a pair. */
  readonly focus: number;
  /** The DAG scheduler is always behind: it handles its queue in bursts, and at once falls behind again. */
  readonly lagging: boolean;
}

const MAX_FAULTS = 8;

export function randomTemper(random: Random): Temper {
  const around = (middle: number, octaves: number): number =>
    middle * Math.exp((random.float() * 2 - 1) * octaves * Math.LN2);
  const sometimes = (chance: number, middle: number): number =>
    random.chance(chance) ? around(middle, 2) : 0;
  const delays = random.chance(0.5);
  const lagging = delays && random.chance(0.5);
  const calm: Weights = {
    offer: around(5, 2),
    finish: around(2, 1),
    lateFinish: !lagging && random.chance(0.7) ? 0.001 : around(0.7, 2),
    timer: around(3, 3),
    submit: around(0.5, 3),
    delay: delays && !lagging ? sometimes(0.6, 0.4) : 0,
    release: around(1, 2),
    throw: sometimes(0.35, 0.3),
    fetchFail: sometimes(0.9, 1),
    lose: sometimes(lagging ? 0.8 : 0.5, 0.15),
    loseHost: sometimes(0.1, 0.1),
    cancel: sometimes(0.05, 0.1),
  };
  const stirred: Weights = {
    offer: around(2, 1),
    finish: around(0.7, 2),
    lateFinish: around(0.7, 1),
    timer: calm.timer,
    submit: calm.submit,
    delay: delays ? around(1, 1) : 0,
    release: around(1, 1),
    throw: sometimes(0.6, 1),
    fetchFail: sometimes(0.4, 0.5),
    lose: sometimes(0.7, 0.5),
    loseHost: sometimes(0.1, 0.3),
    cancel: calm.cancel,
  };
  return {
    calm,
    stirred,
    faults: random.int(1, MAX_FAULTS),
    faultlessSteps: random.int(0, 8),
    widestOffer: random.int(1, 5),
    focus: random.float(),
    lagging,
  };
}
