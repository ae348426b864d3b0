import type { Feature } from "@stagelab/scheduler";
import type { Random } from "../random.js";
import type { Setup } from "../scenario/jobs.js";
import { CHECKSUM_RETRY } from "../scenario/schema.js";
import { LEVELS, STATES_A_LEVEL, type StateTrace } from "./coverage.js";
import type { Genome, Leg } from "./random-schedule.js";
import { randomSetup } from "./random-setup.js";
import { randomSwarmConfig, type SwarmConfig } from "./swarm-config.js";

const MUTANT_SHARE = 0.75;
const TOURNAMENT = 6;
const FRESH_STEPS = 40;
const MUTANT_STEPS = 12;
const LAST_TURN_STEP = 32;
/** A way to a state may be replaced by one this much longer than the shortest, for variety. */
const SLACK_STEPS = 4;
const CONFIGS = 1024;
const STATES = LEVELS * STATES_A_LEVEL;

function featuresOf({ conf, jobs, stages }: Setup): number {
  const flags = [
    conf["spark.speculation"],
    conf[CHECKSUM_RETRY],
    jobs,
    jobs?.some((job) => job.mapStageOnly),
    stages.some((stage) => stage.output),
  ];
  return flags.reduce((bits: number, flag) => 2 * bits + (flag ? 1 : 0), 0);
}

/** Keeps a short way to each state that has been reached, and proposes schedules that go there and then turn off. */
export class Corpus {
  private readonly visits = new Uint32Array(STATES);
  private readonly shortest = new Uint8Array(STATES);
  // The way that is kept: a genome, and the step at which it reaches the state.
  private readonly genomes = new Array<Genome | undefined>(STATES);
  private readonly steps = new Uint8Array(STATES);
  private readonly knownByLevel = Array.from({ length: LEVELS }, (): number[] => []);
  private readonly configs = new Array<SwarmConfig | undefined>(CONFIGS);

  constructor(
    private readonly random: Random,
    private readonly unrecorded: readonly Feature[],
  ) {}

  propose(): Genome {
    const { random } = this;
    const known = random.pick(this.knownByLevel);
    if (known.length === 0 || !random.chance(MUTANT_SHARE)) {
      const setup = randomSetup(random, this.unrecorded);
      return {
        setup,
        features: featuresOf(setup),
        legs: [this.leg(0, random.int(1, 8))],
        steps: FRESH_STEPS,
      };
    }
    const state = this.pickRare(known);
    const { setup, features, legs: parentLegs } = this.genomes[state] as Genome;
    const step = Math.max(0, (this.steps[state] as number) + 1 - (random.chance(0.5) ? 0 : random.int(1, 4)));
    const legs = parentLegs.filter((leg) => leg.step < step);
    legs.push(this.leg(step, random.int(1, 4), random.chance(0.3) ? legs.at(-1)?.config : undefined));
    return { setup, features, legs, steps: step + MUTANT_STEPS };
  }

  /** `drainedAt` is the step at which the drain began. What that reaches cannot be steered to. */
  learn(genome: Genome, trace: StateTrace, drainedAt: number): void {
    const { visits, shortest } = this;
    const last = Math.min(drainedAt - 1, LAST_TURN_STEP);
    for (let index = 0; index < trace.size; index++) {
      const state = trace.states[index] as number;
      const step = trace.steps[index] as number;
      if (step > last) break;
      const seen = visits[state] as number;
      visits[state] = seen + 1;
      if (seen === 0) this.knownByLevel[Math.floor(state / STATES_A_LEVEL)]?.push(state);
      if (seen === 0 || step < (shortest[state] as number)) shortest[state] = step;
      else if (step > (shortest[state] as number) + SLACK_STEPS) continue;
      this.genomes[state] = genome;
      this.steps[state] = step;
    }
  }

  /** The rarest of a few: a state that every run passes through is not worth going back to. */
  private pickRare(known: readonly number[]): number {
    const { random, visits } = this;
    let state = random.pick(known);
    for (let round = 1; round < TOURNAMENT; round++) {
      const rival = random.pick(known);
      if ((visits[rival] as number) < (visits[state] as number)) state = rival;
    }
    visits[state] = (visits[state] as number) + 1;
    return state;
  }

  private leg(step: number, faults: number, config = this.someConfig()): Leg {
    return { step, random: this.random.split(), config, faults };
  }

  /** Drawing weights costs as much as several steps, so they are used more than once. */
  private someConfig(): SwarmConfig {
    const index = this.random.int(0, CONFIGS - 1);
    this.configs[index] ??= randomSwarmConfig(this.random);
    return this.configs[index];
  }
}
