import { counted } from "@stagelab/scheduler";
import type { Outcome, Playback, ScenarioResult } from "@stagelab/simulator";
import type { Run } from "./play-run.js";

type Ending = Outcome | NonNullable<ScenarioResult["jobs"]>[number];

export function describeEnding(ending: Ending): string {
  if (ending.kind === "crashed") return `crashed: ${ending.error}`;
  if (ending.kind !== "aborted") return ending.kind;
  if (ending.message !== undefined) return `aborted: ${ending.message}`;
  if (ending.reason === "barrier") return `aborted: a task of barrier result stage ${ending.stage} failed`;
  if (ending.reason === "barrierOffer")
    return `aborted: an offer placed only a part of barrier stage ${ending.stage}`;
  if (ending.limit === undefined) return `aborted: stage ${ending.stage} could not be rolled back`;
  const what = ending.reason === "taskFailures" ? "task failure" : "fetch-failed attempt";
  return `aborted: stage ${ending.stage} had ${counted(ending.limit, what)}`;
}

/** The job says that it succeeded, and its result is not one that a run without faults could give. */
export const isWrongResult = ({ violation }: Playback): boolean =>
  violation?.kind === "mixed-outputs" || violation?.kind === "false-success";

/** The outcome, with any broken invariant that it does not already name. */
export function describeOutcome(run: Playback): string {
  const { violation } = run;
  const { outcome } = run.result;
  const ending = describeEnding(outcome);
  if (!violation || violation.kind === outcome.kind) return ending;
  if (isWrongResult(run)) return `${ending}, with a wrong result (${violation.kind})`;
  return `${ending}, and broke the invariant ${violation.kind}`;
}

export function explainRun(run: Run): string {
  const explanation = run.violation ? `\n${run.violation.explanation.replace(/^/gm, "  ")}` : "";
  return `${run.variant}: ${describeOutcome(run)}${explanation}`;
}
