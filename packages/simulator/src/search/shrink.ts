import { InputError, type SchedulerEvent } from "@stagelab/scheduler";
import type { Harness } from "../harness/harness.js";
import type { TaskRun } from "../harness/task-runs.js";
import type { Watcher } from "../harness/watcher.js";
import { findMistake } from "../scenario/check.js";
import { mapCores } from "../scenario/offers.js";
import { relabelled } from "../scenario/relabel.js";
import type { Scenario } from "../scenario/schema.js";
import { SIMPLIFICATIONS } from "./simplify.js";
import { possibleFetchFailures } from "./world.js";

/** The result of playing a smaller scenario that still fails in the same way. */
export interface Trial {
  /** False if a step made a task end as no real task could, such as a success without its input. */
  readonly plausible?: boolean | undefined;
  readonly hashOrderStep?: number | undefined;
}

export type Attempt = (scenario: Scenario) => Trial | undefined | Promise<Trial | undefined>;

export interface Shrunk {
  readonly scenario: Scenario;
  /** The failure depends on the order of Spark's hash tables, so the scenario cannot be recorded on real Spark. */
  readonly hashOrderDependent: boolean;
}

/** Detects a step that no real task could cause, such as a fetch failure for an output that the task never read. */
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

/** Applies simplifications for as long as one gives a plausible scenario that still fails in the same way. */
async function minimise(start: Scenario, attempt: Attempt, mustBeRecordable: boolean): Promise<Scenario> {
  let best = start;
  for (let before: Scenario | undefined; before !== best; ) {
    before = best;
    for (const edit of SIMPLIFICATIONS) {
      // After an edit is kept, continue from the same index, because the earlier edits have just been tried.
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

/** Adds cores to each offer whose launches depend on hash order. Returns undefined if the scenario stops failing. */
async function widen(scenario: Scenario, attempt: Attempt): Promise<Scenario | undefined> {
  const trial = await trialOf(scenario, attempt);
  if (!trial || trial.plausible === false) return undefined;
  const index = trial.hashOrderStep ?? -1;
  const step = scenario.steps[index];
  // More cores do not settle which executor of a round gets which task.
  if (step?.op !== "offer" || step.executors) return scenario;
  return widen(
    {
      ...scenario,
      steps: scenario.steps.with(
        index,
        mapCores(step, (cores) => cores + 1),
      ),
    },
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
