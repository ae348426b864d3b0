import type { Feature } from "@stagelab/scheduler";
import type { Random } from "../random.js";
import type { Setup } from "../scenario/jobs.js";
import { CHECKSUM_RETRY } from "../scenario/schema.js";
import { LEVELS, STATES_A_LEVEL, type StateTrace } from "./coverage.js";
import type { Genome, Phase } from "./random-schedule.js";
import { randomSetup } from "./random-setup.js";
import { randomSwarmConfig, type SwarmConfig } from "./swarm-config.js";

const MUTANT_SHARE = 0.75;
const TOURNAMENT = 6;
const FRESH_STEPS = 40;
const MUTANT_STEPS = 12;
const LAST_BRANCH_STEP = 32;
/** For variety, a state's schedule is replaced by a newer one that takes up to this many steps more than the shortest. */
const SLACK_STEPS = 4;
const CONFIGS = 1024;
const STATES = LEVELS * STATES_A_LEVEL;

function featuresOf({ conf, jobs, stages }: Setup, decommissions: boolean): number {
  const flags = [
    conf["spark.speculation"],
    conf[CHECKSUM_RETRY],
    jobs,
    jobs?.some((job) => job.mapStageOnly),
    stages.some((stage) => stage.output),
    stages.some((stage) => stage.barrier),
    decommissions,
  ];
  return flags.reduce((bits: number, flag) => 2 * bits + (flag ? 1 : 0), 0);
}

/**
 * Chooses the schedules of a campaign. For each abstract state seen so far, it keeps a short schedule that reaches it.
 * Most new schedules are mutants: they replay one of those up to a rarely seen state, and then continue at random.
 */
export class Corpus {
  private readonly visits = new Uint32Array(STATES);
  private readonly shortest = new Uint8Array(STATES);
  // By state: the genome that is kept for it, and the step at which that genome reaches it.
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
      const { setup, decommissions } = randomSetup(random, this.unrecorded);
      return {
        setup,
        decommissions,
        features: featuresOf(setup, decommissions),
        phases: [this.phase(0, random.int(1, 8))],
        steps: FRESH_STEPS,
      };
    }
    const state = this.pickRare(known);
    const { setup, decommissions, features, phases: parentPhases } = this.genomes[state] as Genome;
    const step = Math.max(0, (this.steps[state] as number) + 1 - (random.chance(0.5) ? 0 : random.int(1, 4)));
    const phases = parentPhases.filter((phase) => phase.step < step);
    phases.push(this.phase(step, random.int(1, 4), random.chance(0.3) ? phases.at(-1)?.config : undefined));
    return { setup, decommissions, features, phases, steps: step + MUTANT_STEPS };
  }

  /** Records the states that a run reached before its drain began at step `drainedAt`. A mutant cannot replay a drain. */
  learn(genome: Genome, trace: StateTrace, drainedAt: number): void {
    const { visits, shortest } = this;
    const last = Math.min(drainedAt - 1, LAST_BRANCH_STEP);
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

  /** Draws a few states and returns the least visited, since a state that every run reaches needs no more attention. */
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

  private phase(step: number, failures: number, config = this.someConfig()): Phase {
    return { step, random: this.random.split(), config, failures };
  }

  /** Drawing a config costs as much as playing several steps, so configs are drawn once and reused. */
  private someConfig(): SwarmConfig {
    const index = this.random.int(0, CONFIGS - 1);
    this.configs[index] ??= randomSwarmConfig(this.random);
    return this.configs[index];
  }
}
