import { InputError, type SchedulerEvent } from "@stagelab/scheduler";
import type { Harness } from "../harness/harness.js";
import type { TaskRun } from "../harness/task-runs.js";
import type { Watcher } from "../harness/watcher.js";
import { findMistake } from "../scenario/check.js";
import { relabelled } from "../scenario/relabel.js";
import type { Scenario } from "../scenario/schema.js";
import { SIMPLIFICATIONS } from "./simplify.js";
import { possibleFetchFailures } from "./world.js";

/** A play of a smaller scenario that still fails in the same way. */
export interface Trial {
  /** False if a scripted task ended as no real one could. */
  readonly plausible?: boolean | undefined;
  readonly hashOrderStep?: number | undefined;
}

export type Attempt = (scenario: Scenario) => Trial | undefined | Promise<Trial | undefined>;

export interface Shrunk {
  readonly scenario: Scenario;
  /** It fails only in one of the orders that Spark's hash tables may give, so the recorder refuses it. */
  readonly hashOrderDependent: boolean;
}

/** Notices a scripted task that reports what no real one could, such as a failure of an output it never read. */
export class Plausibility implements Watcher {
  plausible = true;
  draining = false;

  event(event: SchedulerEvent, { runs }: Harness): void {
    if (event.type !== "taskEnded" || this.draining) return;
    const { end } = event;
    const run = runs.of(event.task) as TaskRun;
    if (end.kind === "succeeded") this.plausible &&= !run.fetchFailure;
    else if (end.kind === "fetchFailed") {
      this.plausible &&= possibleFetchFailures(run).some(
        ({ mapStage, blamed }) =>
          mapStage === end.mapStage &&
          blamed?.partition === end.blamed?.partition &&
          blamed?.executor === end.blamed?.executor,
      );
    }
  }
}

async function trialOf(scenario: Scenario, attempt: Attempt): Promise<Trial | undefined> {
  try {
    return findMistake(scenario) ? undefined : await attempt(scenario);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Applies simplifications until none gives a scenario that still fails and is acceptable. */
async function minimise(start: Scenario, attempt: Attempt, mustBeRecordable: boolean): Promise<Scenario> {
  let best = start;
  for (let before: Scenario | undefined; before !== best; ) {
    before = best;
    for (const edit of SIMPLIFICATIONS) {
      // After a success, go on from the same place: the edits before it have just been tried.
      for (let candidates = [...edit(best)], next = 0; next < candidates.length; ) {
        const candidate = candidates[next] as Scenario;
        const trial = await trialOf(candidate, attempt);
        if (trial && trial.plausible !== false && !(mustBeRecordable && trial.hashOrderStep !== undefined)) {
          best = candidate;
          candidates = [...edit(best)];
        } else next++;
      }
    }
  }
  return best;
}

/** Adds cores to each offer that takes part of a group in hash order, for as long as the scenario still fails. */
async function widen(scenario: Scenario, attempt: Attempt): Promise<Scenario | undefined> {
  const trial = await trialOf(scenario, attempt);
  if (!trial || trial.plausible === false) return undefined;
  const index = trial.hashOrderStep ?? -1;
  const step = scenario.steps[index];
  if (step?.op !== "offer") return scenario;
  return widen(
    { ...scenario, steps: scenario.steps.with(index, { ...step, cores: step.cores + 1 }) },
    attempt,
  );
}

/** Shrinks a failing scenario until no step can go. `attempt` plays a candidate, and says if it fails the same way. */
export async function shrink(failing: Scenario, attempt: Attempt): Promise<Shrunk> {
  const small = (await widen(failing, attempt)) ?? (await minimise(failing, attempt, false));
  const widened = await widen(small, attempt);
  const scenario = relabelled(widened ? await minimise(widened, attempt, true) : small);
  return { scenario, hashOrderDependent: (await trialOf(scenario, attempt))?.hashOrderStep !== undefined };
}
