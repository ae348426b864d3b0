import { uniformFloat32 } from "pure-rand/distribution/uniformFloat32";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

export interface Random {
  /** From 0 up to, and not including, 1. */
  float(): number;
  int32(): number;
  /** Both ends included. */
  int(low: number, high: number): number;
  chance(probability: number): boolean;
  pick<Item>(items: readonly Item[]): Item;
}

class SeededRandom implements Random {
  private readonly generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
    // Neighbouring seeds start with nearly the same numbers.
    this.generator.jump();
  }

  float(): number {
    return uniformFloat32(this.generator);
  }

  int32(): number {
    return this.generator.next();
  }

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
  return new SeededRandom(seed);
}

/** Folds a number into a 32-bit hash. */
export function mix(hash: number, value: number): number {
  const spread = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + value + 1;
  return Math.imul(spread ^ (spread >>> 13), 0x297a2d39);
}
