import type { Variant } from "@stagelab/scheduler";
import type { Violation } from "../player/invariants.js";
import { playScenario } from "../player/play.js";
import type { Scenario } from "../scenario/schema.js";
import { RandomSchedule } from "./random-schedule.js";
import { Transcript } from "./transcript.js";

/** Runs that broke the same invariant for the same reason. */
export interface Failures {
  readonly kind: Violation["kind"];
  readonly reason: string;
  count: number;
  /** The most promising few, to be shrunk. */
  examples: Scenario[];
}

export interface Tally {
  runs: number;
  steps: number;
  readonly failures: Failures[];
}

/** Several, since one may need Spark's hash order, or shrink less well, where the next does not. */
const EXAMPLES_KEPT = 4;

export const hasRace = ({ steps }: Scenario): boolean => steps.some(({ op }) => op === "pause");

/** The schedule that a seed stands for on this variant. */
function scenarioOfSeed(seed: number, variant: Variant): Scenario {
  const transcript = new Transcript();
  const schedule = new RandomSchedule(seed, variant.scheduling, transcript);
  schedule.run();
  return { name: `seed-${seed}`, ...schedule.setup, steps: transcript.steps };
}

/** A failing run is played again from its steps, so that what is reported is what `stagelab run` shows. */
export function violationOf(scenario: Scenario, variant: Variant): Violation {
  return (
    playScenario(scenario, variant, { outputs: false }).violation ?? {
      kind: "crashed",
      reason: "it does not fail when played again",
      explanation:
        "The same steps gave two results. A policy must not use a clock, randomness or state that outlives a run.",
    }
  );
}

export function addFailures(tally: Tally, more: Failures): void {
  const known = tally.failures.find(({ kind, reason }) => kind === more.kind && reason === more.reason);
  if (!known) tally.failures.push(more);
  else {
    known.count += more.count;
    known.examples = [...known.examples, ...more.examples]
      .sort((a, b) => Number(hasRace(a)) - Number(hasRace(b)) || a.steps.length - b.steps.length)
      .slice(0, EXAMPLES_KEPT);
  }
}

export function addFailingRun(tally: Tally, scenario: Scenario, variant: Variant): void {
  const { kind, reason } = violationOf(scenario, variant);
  addFailures(tally, { kind, reason, count: 1, examples: [scenario] });
}

export function searchSeeds(variant: Variant, firstSeed: number, runs: number): Tally {
  const tally: Tally = { runs, steps: 0, failures: [] };
  for (let seed = firstSeed; seed < firstSeed + runs; seed++) {
    const schedule = new RandomSchedule(seed, variant.scheduling);
    schedule.run();
    tally.steps += schedule.steps;
    if (!schedule.world.converges()) addFailingRun(tally, scenarioOfSeed(seed, variant), variant);
  }
  return tally;
}
