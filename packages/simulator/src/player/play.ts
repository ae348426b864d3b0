import { describeHang, type Hang, History, InputError } from "@stagelab/scheduler";
import type { Violation } from "../checkers/violation.js";
import type { Subject } from "../harness/subject.js";
import type { Watcher } from "../harness/watcher.js";
import { refusedFeatures, unmodelledSettings } from "../scenario/features.js";
import { MODELLED_SETTINGS, type Scenario } from "../scenario/schema.js";
import { HashOrder } from "./hash-order.js";
import { crashedVerdict, hungVerdict, jobResult } from "./outcome.js";
import type { ScenarioResult, StepRecord } from "./result.js";
import { ScenarioHarness } from "./scenario-harness.js";
import { StepRecorder } from "./step-recorder.js";

export interface PlayOptions {
  /** Whether records list `outputs`, which can be long at every step. Default: true. */
  readonly outputs?: boolean;
  /** Whether to track which map outputs each task reads even if no stage is random. Default: false. */
  readonly reads?: boolean;
  /** Observes the steps and the drain, but not the check for leaks that follows the last job. */
  readonly watcher?: Watcher;
  /** Called before each step with its index, and before the drain with the number of steps. */
  readonly beforeStep?: (index: number) => void;
}

export interface Playback {
  readonly result: ScenarioResult;
  readonly hang: Hang | undefined;
  /** The first invariant that the run broke. Hangs and crashes are reported here too. */
  readonly violation: Violation | undefined;
  /** The index of the first offer that took only some of the tasks that Spark queues in hash order. */
  readonly hashOrderStep: number | undefined;
}

export function checkPlayable(scenario: Scenario, subject: Subject): void {
  const refused = refusedFeatures(scenario, subject);
  const [setting] = unmodelledSettings(scenario, subject);
  if (setting !== undefined) {
    throw new InputError(
      `${scenario.name}: conf: the setting "${setting}" is not modelled, so only real Spark can play it. The model has: ${MODELLED_SETTINGS.join(", ")}`,
    );
  }
  if (refused.length === 0) return;
  throw new InputError(
    `${scenario.name} uses ${refused.join(" and ")}, and this variant models a release that was not recorded with that. Choose another variant`,
  );
}

/** Plays a scenario that `parseScenario` or `readScenario` has checked, then drains it. */
export function playScenario(scenario: Scenario, subject: Subject, options: PlayOptions = {}): Playback {
  checkPlayable(scenario, subject);
  const recorder = new StepRecorder(options.outputs ?? true);
  const history = new History();
  const hashOrder = new HashOrder();
  const watchers = [recorder, hashOrder, { note: history.observe }, options.watcher ?? {}];
  const harness = new ScenarioHarness(scenario, subject, watchers, options.reads);
  const { invariants, scheduler } = harness;

  harness.start();
  const start = recorder.take(harness);
  const steps: StepRecord[] = [];
  let hashOrderStep: number | undefined;
  for (const [index, step] of scenario.steps.entries()) {
    if (harness.ended) break;
    options.beforeStep?.(index);
    invariants.step = index + 1;
    harness.play(step, (task) => recorder.skip(task));
    const took = step.op === "offer" ? hashOrder.took : "none";
    if (took === "part") hashOrderStep ??= index;
    steps.push(recorder.take(harness, took === "whole" ? "anyOrder" : "inOrder"));
  }
  invariants.step = undefined;

  let drain: StepRecord = {};
  let drained = true;
  if (!harness.ended) {
    options.beforeStep?.(scenario.steps.length);
    drained = harness.drain();
    drain = recorder.take(harness, "sorted");
    if (!harness.ended && !harness.hasWorkingExecutor) {
      throw new InputError(
        `${scenario.name}: the job is still active after the last step, and no executor is left`,
      );
    }
  }

  const hang = harness.ended ? undefined : describeHang(scheduler, history);
  const verdict = harness.crash ? crashedVerdict(harness.crash.error) : hang && hungVerdict(hang, drained);
  const jobs = harness.jobs.map(({ id }) => harness.outcomes[id] && jobResult(harness.outcomes[id]));
  const outcome = verdict?.outcome ?? jobs.find((job) => job?.kind !== "succeeded") ?? { kind: "succeeded" };
  const result: ScenarioResult = {
    name: scenario.name,
    start,
    steps,
    drain,
    outcome,
    ...(scenario.jobs && { jobs: jobs.map((job) => job ?? { kind: "unfinished" }) }),
  };

  if (!verdict) harness.windDown();
  const lateCrash = harness.crash && crashedVerdict(harness.crash.error);
  return {
    result,
    hang,
    violation: invariants.violation ?? (verdict ?? lateCrash)?.violation,
    hashOrderStep,
  };
}
