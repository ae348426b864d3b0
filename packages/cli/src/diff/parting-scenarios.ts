import { builtInScenarios, readScenario, refusedFeatures, type Scenario } from "@stagelab/simulator";
import { type Comparison, compareRuns } from "../runs/comparison.js";
import { describeOutcome } from "../runs/outcome-text.js";
import { type NamedVariant, playRun, type Run } from "../runs/play-run.js";

export interface PartingScenario {
  readonly scenario: Scenario;
  readonly runs: readonly Run[];
  readonly comparison: Comparison;
  readonly outcomes: readonly string[];
}

export interface Partings {
  readonly parting: readonly PartingScenario[];
  readonly played: number;
  /** Scenarios with a feature that one of the variants does not model. */
  readonly refused: number;
}

/** Plays every built-in scenario. Those named come first, then those that end differently; the shortest first in each group. */
export function partingScenarios(pair: readonly NamedVariant[], named: readonly string[]): Partings {
  const scenarios = builtInScenarios().map((name) => readScenario(name));
  const playable = scenarios.filter((scenario) =>
    pair.every(({ variant }) => refusedFeatures(scenario, variant).length === 0),
  );
  const parting = playable.flatMap((scenario) => {
    const runs = pair.map((variant) => playRun(scenario, variant, { compared: true }));
    const comparison = compareRuns(scenario, runs);
    return comparison.differs ? [{ scenario, runs, comparison, outcomes: runs.map(describeOutcome) }] : [];
  });
  const rank = ({ scenario, outcomes }: PartingScenario): number =>
    named.includes(scenario.name) ? 0 : 1 + Number(outcomes[0] === outcomes[1]);
  parting.sort((a, b) => rank(a) - rank(b) || a.scenario.steps.length - b.scenario.steps.length);
  return { parting, played: playable.length, refused: scenarios.length - playable.length };
}
