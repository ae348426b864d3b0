import type { Variant } from "@stagelab/scheduler";
import type { Violation } from "../player/invariants.js";
import type { Scenario } from "../scenario/schema.js";
import { type Failures, hasRace, type Tally, violationOf } from "./search.js";
import { type Shrunk, shrink } from "./shrink.js";

export interface Finding extends Violation {
  /** How many schedules failed this way. */
  readonly count: number;
  /** Shrunk. `stagelab run` and the real-Spark recorder take it as it is. */
  readonly scenario: Scenario;
  readonly hashOrderDependent: boolean;
}

export interface Exploration {
  readonly runs: number;
  /** Shrinking included. */
  readonly seconds: number;
  /** Before the drain. */
  readonly meanSteps: number;
  /** The commonest first. */
  readonly findings: Finding[];
}

/** A scenario of this many steps is not worth shrinking another example for. */
const SHORT_ENOUGH = 10;

/** Lower is better: one that Spark can replay, then one that needs no race, then the smallest. */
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

/** Shrinks examples of one failure, and reports the best. */
function findingOf({ examples, count }: Failures, variant: Variant): Finding {
  const shrunk: Shrunk[] = [];
  for (const example of examples) {
    const next = shrink(example, variant, violationOf(example, variant));
    shrunk.push(next);
    if (!next.hashOrderDependent && next.scenario.steps.length <= SHORT_ENOUGH) break;
  }
  const { scenario, violation, hashOrderDependent } = shrunk.sort(byRank)[0] as Shrunk;
  const { name: origin, conf, stages, jobs, executors, racks, steps } = scenario;
  const name = `${violation.kind} ${violation.reason}`
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 100);
  const caveat = hashOrderDependent ? " It depends on Spark's hash order, so it cannot be recorded." : "";
  const about = `${violation.kind}: ${violation.reason}. Shrunk from ${origin}.${caveat}`;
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
  return { ...violation, count, scenario: tidy, hashOrderDependent };
}

/** `started` is from `performance.now()`. */
export function conclude({ runs, steps, failures }: Tally, variant: Variant, started: number): Exploration {
  const findings = failures.sort((a, b) => b.count - a.count).map((each) => findingOf(each, variant));
  return { runs, seconds: (performance.now() - started) / 1000, meanSteps: steps / (runs || 1), findings };
}
