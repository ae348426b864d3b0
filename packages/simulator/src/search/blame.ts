import type { SchedulerEvent } from "@stagelab/scheduler";
import { isCost, isQuietCost, type Violation } from "../checkers/violation.js";
import type { Harness } from "../harness/harness.js";
import type { Subject } from "../harness/subject.js";
import type { Watcher } from "../harness/watcher.js";
import { type Counterexample, findWorseRun, withExecutorLeft } from "../player/compare.js";
import { type Playback, playScenario } from "../player/play.js";
import { findQuietCost } from "../player/quiet-costs.js";
import { Transcript } from "../player/transcript.js";
import { findMistake } from "../scenario/check.js";
import type { Scenario, Step } from "../scenario/schema.js";
import { formatTask } from "../scenario/task-list.js";
import { attemptFor } from "./findings.js";
import { type Attempt, type Shrunk, shrink } from "./shrink.js";
import { SIMPLIFICATIONS } from "./simplify.js";
import { isSameFailure } from "./tally.js";

/** A build, and the one that it is compared with. */
export interface Builds {
  readonly subject: Subject;
  readonly against: Subject;
}

const REPLAYS = 10;
const FAILURES: readonly Step["op"][] = [
  "fail",
  "fetchFail",
  "lose",
  "die",
  "decommission",
  "removeWorker",
  "cancel",
];

/** Shrinking takes out one partition at a time. */
export const isSmall = ({ stages }: Scenario): boolean =>
  stages.reduce((sum, { partitions }) => sum + partitions, 0) <= 100;

export const playAlone = (scenario: Scenario, subject: Subject): Playback =>
  playScenario(withExecutorLeft(scenario), subject, { outputs: false });

/** Cheaper than the whole comparison. It need not ask if only the order of launch differs, since the example did more. */
function onlyInSubject(violation: Violation, { subject, against }: Builds): Attempt {
  const alone = attemptFor(violation, { subject });
  return async (scenario) => {
    const trial = await alone(scenario);
    return trial && !isSameFailure(violation, playAlone(scenario, against).violation) ? trial : undefined;
  };
}

/**
 * A change that is harmless in itself can steer a run into a fault that both builds have. So the scenario is shrunk
 * again with no regard to the other build. If that one fails alike on what is left, the change is not to blame.
 */
async function isShared(
  violation: Violation,
  scenario: Scenario,
  { subject, against }: Builds,
): Promise<boolean> {
  const essence = await shrink(scenario, attemptFor(violation, { subject }));
  return isSameFailure(violation, playAlone(essence.scenario, against).violation);
}

/** Collects the failures that could be injected at each point of a run. */
class Openings implements Watcher {
  readonly transcript = new Transcript();
  /** Each with the number of steps that come before it. */
  readonly found: { readonly after: number; readonly step: Step }[] = [];

  event(event: SchedulerEvent, harness: Harness): void {
    const after = this.transcript.steps.length;
    this.transcript.event(event, harness);
    if (this.transcript.steps.length === after) return;
    for (const { task, executor } of harness.running)
      this.found.push({ after, step: { op: "fail", tasks: formatTask(task), on: executor.id } });
    for (const { id } of harness.alive) this.found.push({ after, step: { op: "lose", executor: id } });
  }

  died(executor: string): void {
    this.transcript.died(executor);
  }
}

/**
 * Whether the other build saves its work by taking a risk: with one more failure somewhere in the run, it breaks an
 * invariant and `subject` does not. A cure for that cannot tell the two runs apart, so it has to pay in both.
 */
export function savesByRisk(scenario: Scenario, { subject, against }: Builds): boolean {
  const openings = new Openings();
  playScenario(scenario, against, { outputs: false, watcher: openings });
  return openings.found.toReversed().some(({ after, step }) => {
    const risky = withExecutorLeft({
      ...scenario,
      steps: [...openings.transcript.steps.slice(0, after), step],
    });
    return !findMistake(risky) && playAlone(risky, against).violation && !playAlone(risky, subject).violation;
  });
}

/** The scenario cut off before each of its failures. */
export const withFewerFailures = (scenario: Scenario): Scenario[] =>
  scenario.steps.flatMap(({ op }, index) =>
    FAILURES.includes(op) ? { ...scenario, steps: scenario.steps.slice(0, index) } : [],
  );

/** Every scenario that is one edit simpler. There are too many to try unless it has been shrunk. */
export const neighboursOf = (scenario: Scenario): Scenario[] => [
  ...withFewerFailures(scenario),
  ...SIMPLIFICATIONS.flatMap((edit) => [...edit(scenario)]),
];

/** Whether the other build is ahead only by luck: in one of these simpler scenarios, it is the one that does worse. */
export const savesByLuck = (simpler: readonly Scenario[], { subject, against }: Builds): boolean =>
  simpler
    .map(withExecutorLeft)
    .some((each) => !findMistake(each) && findWorseRun(each, against, subject) !== undefined);

/** Shrinks a run on which `subject` does worse. Returns undefined if that turns out not to be its own doing. */
export async function blame(
  { scenario, violation }: Counterexample,
  builds: Builds,
): Promise<(Shrunk & Counterexample) | undefined> {
  const { subject, against } = builds;
  const compare = (each: Scenario) =>
    (isQuietCost(violation) ? findQuietCost : findWorseRun)(each, subject, against);
  const attempt = isCost(violation)
    ? attemptFor(violation, builds, compare)
    : onlyInSubject(violation, builds);
  const best = isSmall(scenario) ? await shrink(scenario, attempt) : { scenario, hashOrderDependent: false };
  const judge = () =>
    (isCost(violation) ? compare(best.scenario) : playAlone(best.scenario, subject))?.violation;
  const shown = judge();
  if (!shown || !isSameFailure(violation, shown)) return undefined;
  // Spark keeps its active jobs in the order of their addresses, so even two copies of one build can differ by chance.
  for (let replay = 0; best.scenario.jobs && replay < REPLAYS; replay++)
    if (
      !isSameFailure(violation, judge()) ||
      isSameFailure(violation, playAlone(best.scenario, against).violation)
    )
      return undefined;
  if (!isCost(violation) && isSmall(scenario) && (await isShared(violation, best.scenario, builds)))
    return undefined;
  return { ...best, scenario: withExecutorLeft(best.scenario), violation: shown };
}
