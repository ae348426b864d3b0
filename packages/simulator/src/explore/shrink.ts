import { InputError, type SchedulerEvent, type Variant } from "@stagelab/scheduler";
import type { Violation } from "../player/invariants.js";
import { type Playback, playScenario } from "../player/play.js";
import type { Watcher } from "../player/watcher.js";
import { findMistake } from "../scenario/check.js";
import { relabelled } from "../scenario/relabel.js";
import type { Scenario } from "../scenario/schema.js";
import { Inputs } from "./inputs.js";
import { SIMPLIFICATIONS, withFewerSteps } from "./simplify.js";

export interface Shrunk {
  readonly scenario: Scenario;
  readonly violation: Violation;
  /** It fails only in one of the orders that Spark's hash tables may give, so the recorder refuses it. */
  readonly hashOrderDependent: boolean;
}

/** Notices a scripted task that reports what no real one could, such as a failure of an output it never read. */
class Plausibility extends Inputs implements Watcher {
  plausible = true;
  draining = false;

  event(event: SchedulerEvent): void {
    if (event.type !== "taskEnded" || this.draining) return;
    const { task, end } = event;
    if (end.kind === "succeeded") this.plausible &&= !this.certainFailureOf(task);
    else if (end.kind === "fetchFailed") {
      this.plausible &&= this.failuresOf(task).some(
        ({ mapStage, blamed }) =>
          mapStage === end.mapStage &&
          blamed?.partition === end.blamed?.partition &&
          blamed?.executor === end.blamed?.executor,
      );
    }
  }
}

interface Trial extends Playback {
  readonly plausible: boolean;
}

class Shrinker {
  constructor(
    private readonly variant: Variant,
    private readonly target: Violation,
  ) {}

  /** Undefined unless the scenario is valid and fails as the target does. */
  attempt(scenario: Scenario): Trial | undefined {
    if (findMistake(scenario)) return undefined;
    const watcher = new Plausibility(scenario);
    const beforeStep = (index: number): void => {
      watcher.draining = index === scenario.steps.length;
    };
    try {
      const playback = playScenario(scenario, this.variant, { outputs: false, watcher, beforeStep });
      const { kind, reason } = playback.violation ?? {};
      const same = kind === this.target.kind && reason === this.target.reason;
      return same ? { ...playback, plausible: watcher.plausible } : undefined;
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  /** Applies simplifications until none gives a scenario that still fails and is acceptable. */
  minimise(start: Scenario, edits: typeof SIMPLIFICATIONS, accept: (trial: Trial) => boolean): Scenario {
    let best = start;
    for (let before: Scenario | undefined; before !== best; ) {
      before = best;
      for (const edit of edits) {
        // After a success, go on from the same place: the edits before it have just been tried.
        for (let candidates = [...edit(best)], next = 0; next < candidates.length; ) {
          const candidate = candidates[next] as Scenario;
          const trial = this.attempt(candidate);
          if (trial && accept(trial)) {
            best = candidate;
            candidates = [...edit(best)];
          } else next++;
        }
      }
    }
    return best;
  }

  /** Adds cores to each offer that takes part of a requeued group, for as long as the scenario still fails. */
  widen(scenario: Scenario): Scenario | undefined {
    const trial = this.attempt(scenario);
    if (!trial) return undefined;
    const index = trial.hashOrderStep ?? -1;
    const step = scenario.steps[index];
    if (step?.op !== "offer") return scenario;
    return this.widen({ ...scenario, steps: scenario.steps.with(index, { ...step, cores: step.cores + 1 }) });
  }
}

/** Shrinks a failing scenario to one from which no step can be removed, and that fails for the same reason. */
export function shrink(failing: Scenario, variant: Variant, target: Violation): Shrunk {
  const shrinker = new Shrinker(variant, target);
  const recordable = (trial: Trial): boolean => trial.hashOrderStep === undefined;
  const small =
    shrinker.widen(failing) ?? shrinker.minimise(failing, SIMPLIFICATIONS, (trial) => trial.plausible);
  const widened = shrinker.widen(small);
  const allowed = widened ? recordable : (): boolean => true;
  const plausible = shrinker.minimise(
    widened ?? small,
    SIMPLIFICATIONS,
    (trial) => trial.plausible && allowed(trial),
  );
  const scenario = relabelled(shrinker.minimise(plausible, [withFewerSteps], allowed));
  const trial = shrinker.attempt(scenario);
  return {
    scenario,
    violation: trial?.violation ?? target,
    hashOrderDependent: trial?.hashOrderStep !== undefined,
  };
}
