import { setImmediate } from "node:timers/promises";
import { type Fault, faults, type Symptom } from "@stagelab/faults";
import {
  doesWorse,
  formatTask,
  type Outcome,
  type Playback,
  playScenario,
  readScenario,
  refusedFeatures,
  type Scenario,
  type Subject,
  tasksOf,
} from "@stagelab/simulator";
import { loadVariant } from "@stagelab/variants";
import { CannotPlay } from "./compile.js";
import type { RealSpark } from "./real-spark.js";
import { whyNoCure } from "./rightful-end.js";

/** What `check` found of one fault. */
export type FaultStatus = { readonly id: string } & (
  | { readonly status: "present"; readonly scenario: string }
  | { readonly status: "absent" }
  | { readonly status: "untested"; readonly reason: string }
);

/** Lends out a scheduler, as `RealSpark` does. */
type Lender = Pick<RealSpark, "drive">;

const UNSCRIPTED: Partial<Record<Symptom, string>> = {
  slow: "it costs time, which no scenario measures",
  "error-lost": "it is in the executor, and check drives only the scheduler",
};

const causeOf = (outcome: Outcome): string =>
  outcome.kind === "crashed" ? outcome.error : outcome.kind === "aborted" ? outcome.reason : outcome.kind;

/** Why the fault makes a scenario hang: on its buggy variant, and on the model of each release that has it. */
async function hangReasonsOf({ id, releases }: Fault, scenario: Scenario): Promise<(string | undefined)[]> {
  const names = [`${id}-buggy`, ...releases.map((release) => `spark-${release}`)];
  return (await Promise.all(names.map((name) => loadVariant(name))))
    .filter((variant) => refusedFeatures(scenario, variant).length === 0)
    .map((variant) => playScenario(scenario, variant, { outputs: false }).violation?.reason);
}

/** Whether the run has the fault's symptom. A hang, a crash, an abort or a cost must be like that of its buggy variant. */
async function showsSymptom(
  fault: Fault,
  scenario: Scenario,
  subject: Subject,
  run: Playback,
): Promise<boolean> {
  const { id, symptom, scenarios } = fault;
  const { result, violation } = run;
  const { outcome } = result;
  if (symptom === "hang")
    return outcome.kind === "hung" && (await hangReasonsOf(fault, scenario)).includes(violation?.reason);
  if (symptom === "wrong-result") return violation?.kind === "mixed-outputs";
  if (symptom === "leak") return violation?.kind === "retained";
  const [buggy, fixed] = [await loadVariant(`${id}-buggy`), await loadVariant(`${id}-fixed`)];
  if (symptom === "crash" || symptom === "abort") {
    const expected = playScenario(readScenario(scenarios[0] as string), buggy, { outputs: false }).result;
    return causeOf(outcome) === causeOf(expected.outcome);
  }
  const cost = doesWorse(scenario, buggy, fixed);
  return cost !== undefined && doesWorse(scenario, subject, fixed)?.kind === cost.kind;
}

const drainLaunches = (task: string, { result }: Playback): boolean =>
  (result.drain.launched ?? []).some((list) => [...tasksOf(list)].map(formatTask).includes(task));

async function tryScenario(fault: Fault, scenario: Scenario, subject: Subject): Promise<FaultStatus> {
  const { id, telltale } = fault;
  const run = playScenario(scenario, subject, { outputs: false });
  const isTelltale = scenario.name === telltale?.scenario;
  const shows =
    (isTelltale && drainLaunches(telltale.needlessTask, run)) ||
    (await showsSymptom(fault, scenario, subject, run));
  if (shows) return { id, status: "present", scenario: scenario.name };
  // A telltale has made its point by now, however its run ends.
  const reason = isTelltale ? undefined : await whyNoCure(fault, scenario, run);
  return reason === undefined ? { id, status: "absent" } : { id, status: "untested", reason };
}

/** A fault is present if any of its scenarios shows it, and absent if all that the build can play end rightly. */
export async function checkFault(fault: Fault, spark: Lender): Promise<FaultStatus> {
  const { id, symptom, scenarios, telltale } = fault;
  let unplayed = UNSCRIPTED[symptom] ?? "no scenario shows it";
  const tried: FaultStatus[] = [];
  for (const name of UNSCRIPTED[symptom] ? [] : [...scenarios, ...(telltale ? [telltale.scenario] : [])]) {
    const scenario = readScenario(name);
    try {
      await spark.drive(async (subject) => {
        const [lacking] = refusedFeatures(scenario, subject);
        if (lacking) unplayed = `it needs ${lacking}, which this build lacks`;
        else tried.push(await tryScenario(fault, scenario, subject));
      });
    } catch (error) {
      if (!(error instanceof CannotPlay)) throw error;
      return { id, status: "untested", reason: error.message };
    }
    const last = tried.at(-1);
    if (last?.status === "present") return last;
  }
  return (
    tried.find(({ status }) => status === "untested") ??
    tried[0] ?? { id, status: "untested", reason: unplayed }
  );
}

/** Plays every fault's scenarios, in the catalogue's order. */
export async function checkFaults(
  spark: Lender,
  onProgress?: (done: number, total: number) => void,
): Promise<FaultStatus[]> {
  const statuses: FaultStatus[] = [];
  for (const fault of faults) {
    onProgress?.(statuses.length, faults.length);
    // So that Ctrl-C is heard.
    await setImmediate();
    statuses.push(await checkFault(fault, spark));
  }
  return statuses;
}
