import { isDeepStrictEqual } from "node:util";
import type { Task } from "@stagelab/scheduler";
import type { Violation } from "../checkers/violation.js";
import type { Subject } from "../harness/subject.js";
import type { Scenario } from "../scenario/schema.js";
import { formatTask } from "../scenario/task-list.js";
import { type Counterexample, withExecutorLeft } from "./compare.js";
import { playScenario } from "./play.js";
import type { ScenarioResult } from "./result.js";

/** From best to worst, as Spark ranks them. */
const LEVELS = ["PROCESS_LOCAL", "NODE_LOCAL", "NO_PREF", "RACK_LOCAL", "ANY"] as const;

interface Launch {
  readonly name: string;
  /** An index of `LEVELS`. */
  readonly level: number;
  readonly speculative: boolean;
}

interface Observed {
  readonly result: ScenarioResult;
  /** By step, and then the drain's. */
  readonly launches: Launch[][];
  readonly told: ReadonlyMap<string, number>;
}

function levelOf(
  { stage, partition, executor }: Task,
  host: string,
  { stages, racks = {} }: Scenario,
): number {
  const places = stages[stage]?.prefs?.[partition] ?? [];
  return [
    places.some((place) => place.executor === executor),
    places.some((place) => place.host === host),
    places.length === 0,
    places.some((place) => racks[host] !== undefined && racks[place.host] === racks[host]),
    true,
  ].indexOf(true);
}

function observe(scenario: Scenario, subject: Subject): Observed {
  const launches: Launch[][] = [];
  let told: Observed["told"] = new Map();
  const { result } = playScenario(scenario, subject, {
    outputs: false,
    beforeStep: () => void launches.push([]),
    watcher: {
      commands(commands, harness) {
        told = harness.scheduler.told ?? told;
        for (const command of commands) {
          if (command.type !== "launch") continue;
          const { task } = command;
          const level = levelOf(task, harness.executor(task.executor)?.host ?? "", scenario);
          launches.at(-1)?.push({ name: formatTask(task), level, speculative: task.speculative === true });
        }
      },
    },
  });
  return { result, launches, told };
}

const namesOf = (launches: readonly Launch[]): string =>
  launches
    .map(({ name }) => name)
    .sort()
    .join();
const withoutCopies = ({ launches }: Observed): string =>
  namesOf(launches.flat().filter(({ speculative }) => !speculative));
const worstOf = (launches: readonly Launch[]): Launch | undefined =>
  launches.toSorted((a, b) => b.level - a.level)[0];

/** Both were in the same state, and got the same offer. */
function costOfOffer(mine: readonly Launch[], theirs: readonly Launch[]): Violation | undefined {
  const only = (some: readonly Launch[], others: readonly Launch[]) =>
    some.filter(({ name }) => !others.some((other) => other.name === name));
  const [extra, withheld] = [worstOf(only(mine, theirs)), worstOf(only(theirs, mine))];
  if (withheld && mine.length < theirs.length) {
    const what = withheld.speculative ? "a speculative copy of task" : "task";
    const explanation = `The last offer leaves a core idle, on which the other build launches ${what} ${withheld.name}.`;
    return { kind: "later-launch", reason: "a core stays idle that the other uses", explanation };
  }
  if (!extra || extra.level <= (withheld?.level ?? LEVELS.indexOf("NO_PREF"))) return undefined;
  const instead = withheld
    ? `launches ${withheld.name} at ${LEVELS[withheld.level]}`
    : "waits for a better place";
  const explanation = `The last offer launches task ${extra.name} at ${LEVELS[extra.level]}, where the other build ${instead}.`;
  return {
    kind: "worse-locality",
    reason: "a task runs further from its data than on the other",
    explanation,
  };
}

function lostEvents(mine: Observed, theirs: Observed): Violation | undefined {
  for (const [name, count] of theirs.told) {
    const own = mine.told.get(name) ?? 0;
    if (own >= count) continue;
    const explanation = `Both builds run the same tasks, but the count of ${name} is ${own}, and ${count} on the other.`;
    return { kind: "lost-events", reason: `fewer of ${name} than the other`, explanation };
  }
  return undefined;
}

/**
 * How a build does worse than another although both run the same tasks: it launches one later or in a worse place, or
 * tells the rest of the driver less.
 */
export function findQuietCost(
  script: Scenario,
  subject: Subject,
  other: Subject,
): Counterexample | undefined {
  const scenario = withExecutorLeft(script);
  const [mine, theirs] = [observe(scenario, subject), observe(scenario, other)];
  const index = scenario.steps.findIndex(
    (_, at) => namesOf(mine.launches[at] ?? []) !== namesOf(theirs.launches[at] ?? []),
  );
  // Later steps name tasks that only one of the two may have launched.
  if (index >= 0 && index < script.steps.length - 1)
    return findQuietCost({ ...script, steps: script.steps.slice(0, index + 1) }, subject, other);
  const violation =
    index < 0
      ? isDeepStrictEqual(mine.result, theirs.result) && lostEvents(mine, theirs)
      : withoutCopies(mine) === withoutCopies(theirs) &&
        costOfOffer(mine.launches[index] ?? [], theirs.launches[index] ?? []);
  return violation ? { violation, scenario } : undefined;
}
