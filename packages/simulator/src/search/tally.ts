import type { Violation } from "../checkers/violation.js";
import type { Subject } from "../harness/subject.js";
import { type Counterexample, findWorseRun } from "../player/compare.js";
import { playScenario } from "../player/play.js";
import type { Scenario } from "../scenario/schema.js";

/** The scheduler that is searched, and the one that it is compared with, if any. */
export interface Target {
  readonly subject: Subject;
  readonly against?: Subject | undefined;
}

export const subjectsOf = ({ subject, against }: Target): Subject[] =>
  against ? [subject, against] : [subject];

/** False if either scheduler runs outside this process, such as real Spark in a JVM. */
export const isModel = (target: Target): boolean =>
  subjectsOf(target).every((each) => typeof each !== "function");

/** Runs that failed for the same reason. */
export interface Failures {
  readonly violation: Violation;
  count: number;
  /** The position of the first of these runs in the search, counted from 1. */
  foundAfter: number;
  /** A few of the runs, to be shrunk: preferably those that hold no queue, and then the shortest. */
  examples: Scenario[];
}

export interface Tally {
  runs: number;
  steps: number;
  readonly failures: Failures[];
}

/** Several examples are kept, because one may depend on hash order or shrink badly where another does not. */
const EXAMPLES_KEPT = 4;

export const LOOPS: Violation = {
  kind: "endless",
  reason: "a policy never returns",
  explanation:
    "The scheduler did not return from the last step, or from the drain after it. It is in a loop.",
};

const UNREPEATABLE: Violation = {
  kind: "crashed",
  reason: "it does not fail when played again",
  explanation:
    "The same steps gave two results. Either a policy uses a clock, randomness or state that outlives a run, or a batch of successes does not do what they do one by one.",
};

export const hasRace = ({ steps }: Scenario): boolean => steps.some(({ op }) => op === "pause");
export const isSameFailure = (a: Violation, b: Violation | undefined): boolean =>
  a.kind === b?.kind && a.reason === b.reason;
export const hasLoop = ({ failures }: Tally): boolean =>
  failures.some(({ violation }) => isSameFailure(LOOPS, violation));

/** A suspect run is played again from its steps, so that what is reported is what `stagelab run` shows. */
export function judge(scenario: Scenario, { subject, against }: Target): Counterexample | undefined {
  if (against) return findWorseRun(scenario, subject, against);
  return {
    scenario,
    violation: playScenario(scenario, subject, { outputs: false }).violation ?? UNREPEATABLE,
  };
}

function addFailures(tally: Tally, more: Failures): void {
  const known = tally.failures.find(({ violation }) => isSameFailure(violation, more.violation));
  if (!known) tally.failures.push(more);
  else {
    known.count += more.count;
    known.examples = [...known.examples, ...more.examples]
      .sort((a, b) => Number(hasRace(a)) - Number(hasRace(b)) || a.steps.length - b.steps.length)
      .slice(0, EXAMPLES_KEPT);
  }
}

export function addRun(tally: Tally, steps: number, failure: Counterexample | undefined): void {
  tally.runs++;
  tally.steps += steps;
  if (!failure) return;
  addFailures(tally, {
    violation: failure.violation,
    count: 1,
    foundAfter: tally.runs,
    examples: [failure.scenario],
  });
}

export function addTally(tally: Tally, next: Tally): void {
  for (const each of next.failures) addFailures(tally, { ...each, foundAfter: tally.runs + each.foundAfter });
  tally.runs += next.runs;
  tally.steps += next.steps;
}
