import { uniformFloat32 } from "pure-rand/distribution/uniformFloat32";
import { xoroshiro128plus, xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";

export class Random {
  constructor(private readonly generator: ReturnType<typeof xoroshiro128plus>) {}

  /** A generator that will give the same numbers as this one. */
  clone(): Random {
    return new Random(this.generator.clone());
  }

  /** An independent generator, seeded from this one. */
  split(): Random {
    const { generator } = this;
    const state = [generator.next(), generator.next(), generator.next(), generator.next() | 1];
    return new Random(xoroshiro128plusFromState(state.map((word) => mix(1, word))));
  }

  /** From 0 up to, and not including, 1. */
  float(): number {
    return uniformFloat32(this.generator);
  }

  /** Both ends are included. */
  int(low: number, high: number): number {
    return low + Math.floor(this.float() * (high - low + 1));
  }

  chance(probability: number): boolean {
    return this.float() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.int(0, items.length - 1)] as Item;
  }
}

/** `seed` is taken as 32 bits. */
export function seededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // Without the jump, seeds 1 and 2 would start with nearly the same numbers.
  generator.jump();
  return new Random(generator);
}

/** Folds a number into a 32-bit hash. */
export function mix(hash: number, value: number): number {
  const spread = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + value + 1;
  return Math.imul(spread ^ (spread >>> 13), 0x297a2d39);
}
