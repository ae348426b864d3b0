import { setImmediate } from "node:timers/promises";
import { type Fault, faults, type Symptom } from "@stagelab/faults";
import {
  doesWorse,
  type Playback,
  playScenario,
  readScenario,
  refusedFeatures,
  type Scenario,
  type Subject,
} from "@stagelab/simulator";
import { loadVariant } from "@stagelab/variants";
import { CannotPlay } from "./compile.js";
import type { RealSpark } from "./real-spark.js";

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

const SHOWN_BY: Partial<Record<Symptom, (run: Playback) => boolean>> = {
  hang: ({ result }) => result.outcome.kind === "hung",
  crash: ({ result }) => result.outcome.kind === "crashed",
  "wrong-result": ({ violation }) => violation?.kind === "mixed-outputs",
  abort: ({ result }) => (result.jobs ?? [result.outcome]).some(({ kind }) => kind === "aborted"),
  leak: ({ violation }) => violation?.kind === "retained",
};

/** Whether Spark does worse than the fault's fixed variant, in the way that its buggy variant does. */
async function wastesAlike({ id }: Fault, scenario: Scenario, subject: Subject): Promise<boolean> {
  const [buggy, fixed] = [await loadVariant(`${id}-buggy`), await loadVariant(`${id}-fixed`)];
  const expected = doesWorse(scenario, buggy, fixed);
  return expected !== undefined && doesWorse(scenario, subject, fixed)?.kind === expected.kind;
}

async function tryScenario(fault: Fault, name: string, subject: Subject): Promise<FaultStatus> {
  const { id, symptom } = fault;
  const scenario = readScenario(name);
  const [lacking] = refusedFeatures(scenario, subject);
  if (lacking) return { id, status: "untested", reason: `it needs ${lacking}, which this build lacks` };
  const run = playScenario(scenario, subject, { outputs: false });
  if (SHOWN_BY[symptom]?.(run) ?? (await wastesAlike(fault, scenario, subject)))
    return { id, status: "present", scenario: name };
  const { kind } = run.result.outcome;
  if (kind !== "hung" && kind !== "crashed") return { id, status: "absent" };
  return { id, status: "untested", reason: `Spark ${kind} in ${name} for another cause` };
}

/** A fault is present if any of its scenarios shows its symptom, and absent if one ran to its end and none did. */
export async function checkFault(fault: Fault, spark: Lender): Promise<FaultStatus> {
  const { id, symptom, scenarios } = fault;
  const tried: FaultStatus[] = [];
  for (const name of UNSCRIPTED[symptom] ? [] : scenarios) {
    try {
      tried.push(await spark.drive((subject) => tryScenario(fault, name, subject)));
    } catch (error) {
      if (!(error instanceof CannotPlay)) throw error;
      tried.push({ id, status: "untested", reason: error.message });
    }
    if (tried.at(-1)?.status === "present") break;
  }
  const first = (status: FaultStatus["status"]) => tried.find((each) => each.status === status);
  const unscripted = {
    id,
    status: "untested",
    reason: UNSCRIPTED[symptom] ?? "no scenario shows it",
  } as const;
  return first("present") ?? first("absent") ?? first("untested") ?? unscripted;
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
