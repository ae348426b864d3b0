import { isCost, type Violation } from "../checkers/violation.js";
import type { Subject } from "../harness/subject.js";
import { type Counterexample, findWorseRun } from "../player/compare.js";
import { type Playback, playScenario } from "../player/play.js";
import type { Scenario } from "../scenario/schema.js";
import { attemptFor } from "./findings.js";
import { type Attempt, type Shrunk, shrink } from "./shrink.js";
import { isSameFailure } from "./tally.js";

/** A build, and the one that it is compared with. */
export interface Builds {
  readonly subject: Subject;
  readonly against: Subject;
}

/** Shrinking takes out one partition at a time. */
export const isSmall = ({ stages }: Scenario): boolean =>
  stages.reduce((sum, { partitions }) => sum + partitions, 0) <= 100;

export const playAlone = (scenario: Scenario, subject: Subject): Playback =>
  playScenario(scenario, subject, { outputs: false });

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

/** Shrinks a run on which `subject` does worse. Returns undefined if that turns out not to be its own doing. */
export async function blame(
  { scenario, violation }: Counterexample,
  builds: Builds,
): Promise<(Shrunk & Counterexample) | undefined> {
  const { subject, against } = builds;
  const attempt = isCost(violation) ? attemptFor(violation, builds) : onlyInSubject(violation, builds);
  const best = isSmall(scenario) ? await shrink(scenario, attempt) : { scenario, hashOrderDependent: false };
  const shown = (
    isCost(violation) ? findWorseRun(best.scenario, subject, against) : playAlone(best.scenario, subject)
  )?.violation;
  // Spark keeps some sets in the order of their objects' addresses, so a difference may not come again.
  if (!shown || !isSameFailure(violation, shown)) return undefined;
  if (!isCost(violation) && isSmall(scenario) && (await isShared(violation, best.scenario, builds)))
    return undefined;
  return { ...best, violation: shown };
}
