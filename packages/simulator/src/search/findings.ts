import { isCost, type Violation } from "../checkers/violation.js";
import type { Counterexample } from "../player/compare.js";
import { playScenario } from "../player/play.js";
import type { Scenario } from "../scenario/schema.js";
import { type Attempt, Plausibility, type Shrunk, shrink } from "./shrink.js";
import { type Failures, hasRace, isSameFailure, judge, LOOPS, type Tally, type Target } from "./tally.js";
import { returnsInTime } from "./watchdog.js";

export interface Finding extends Violation {
  /** How many schedules failed this way. */
  readonly count: number;
  /** The search's seed; undefined if it was exhaustive. This seed with `runs: foundAfter` reproduces the finding. */
  readonly seed: number | undefined;
  /** How many schedules had been played when the first failed. */
  readonly foundAfter: number;
  /** A scenario that shows the finding, ready for `stagelab run` on a variant or on real Spark. */
  readonly scenario: Scenario;
  /** False if a policy never returns. Such a scenario is not shrunk, because each trial would take seconds. */
  readonly shrunk: boolean;
  readonly hashOrderDependent: boolean;
}

export interface Exploration {
  readonly runs: number;
  /** Shrinking included. */
  readonly seconds: number;
  /** The mean number of steps in a schedule, not counting the drain. */
  readonly meanSteps: number;
  /** Broken invariants before costs, and then the commonest first. */
  readonly findings: Finding[];
}

/** Once an example has shrunk to this many steps, the other examples of the same failure are not shrunk. */
const SHORT_ENOUGH = 10;

/** Lower is better. Prefers a scenario that Spark can replay, then one that holds no queue, then the smallest. */
function rank({ scenario, hashOrderDependent }: Shrunk): number[] {
  const { steps, stages, executors } = scenario;
  const partitions = stages.reduce((sum, stage) => sum + stage.partitions, 0);
  return [
    Number(hashOrderDependent),
    Number(hasRace(scenario)),
    steps.length,
    stages.length,
    executors.length,
    partitions,
  ];
}

function byRank(a: Shrunk, b: Shrunk): number {
  const others = rank(b);
  return rank(a).reduce((order, value, index) => order || value - (others[index] as number), 0);
}

/** Plays a smaller scenario, to see if it still fails for that reason. */
export function attemptFor(violation: Violation, target: Target, compare = judge): Attempt {
  return (scenario) => {
    const watcher = new Plausibility();
    const beforeStep = (index: number): void => {
      watcher.draining = index === scenario.steps.length;
    };
    const worseRun = target.against && compare(scenario, target);
    if (target.against && !isSameFailure(violation, worseRun?.violation)) return undefined;
    const played = playScenario(scenario, target.subject, {
      outputs: false,
      reads: true,
      watcher,
      beforeStep,
    });
    // A cost was confirmed by the comparison above. A broken invariant must also show when the variant plays alone.
    if (!isSameFailure(violation, played.violation ?? (isCost(violation) ? violation : undefined)))
      return undefined;
    return { plausible: watcher.plausible, hashOrderStep: played.hashOrderStep };
  };
}

/** Stops the shrinking, keeping its best scenario so far, if a candidate sends a policy into an endless loop. */
function guarded(attempt: Attempt, target: Target): Attempt {
  let looped = false;
  return (scenario) => {
    let trial: ReturnType<Attempt>;
    if (looped) return undefined;
    looped = !returnsInTime(() => {
      trial = attempt(scenario);
    }, target);
    return trial;
  };
}

/** Shrinks examples of one failure, and returns the best. */
async function shrinkBest(
  { examples, violation }: Failures,
  target: Target,
): Promise<Shrunk & Counterexample> {
  if (isSameFailure(LOOPS, violation))
    return { scenario: examples[0] as Scenario, violation, hashOrderDependent: false };
  const shrunk: Shrunk[] = [];
  for (const example of examples) {
    const next = await shrink(example, guarded(attemptFor(violation, target), target));
    shrunk.push(next);
    if (!next.hashOrderDependent && next.scenario.steps.length <= SHORT_ENOUGH) break;
  }
  const best = shrunk.sort(byRank)[0] as Shrunk;
  return { ...best, violation, ...judge(best.scenario, target) };
}

/** `origin` says what found it, for the scenario's `about`. */
export function findingOf(
  { count, foundAfter }: Pick<Failures, "count" | "foundAfter">,
  { scenario, violation, hashOrderDependent }: Shrunk & Counterexample,
  seed: number | undefined,
  origin = seed === undefined ? "the exhaustive search" : `the search from seed ${seed}`,
): Finding {
  const { conf, stages, jobs, executors, racks, steps } = scenario;
  const name = `${violation.kind} ${violation.reason}`
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 120);
  const caveat = hashOrderDependent ? " It depends on Spark's hash order, so it cannot be recorded." : "";
  const about = `${violation.kind}: ${violation.reason}. Found by ${origin}.${caveat}`;
  const tidy = {
    name,
    about,
    conf,
    stages,
    ...(jobs && { jobs }),
    executors,
    ...(racks && { racks }),
    steps,
  };
  return {
    ...violation,
    count,
    seed,
    foundAfter,
    scenario: tidy,
    shrunk: !isSameFailure(LOOPS, violation),
    hashOrderDependent,
  };
}

/** `started` is from `performance.now()`. */
export async function conclude(
  tally: Tally,
  target: Target,
  started: number,
  seed?: number,
): Promise<Exploration> {
  const { runs, steps, failures } = tally;
  const findings: Finding[] = [];
  for (const each of failures.sort(
    (a, b) => Number(isCost(a.violation)) - Number(isCost(b.violation)) || b.count - a.count,
  ))
    findings.push(findingOf(each, await shrinkBest(each, target), seed));
  return { runs, seconds: (performance.now() - started) / 1000, meanSteps: steps / (runs || 1), findings };
}
