import type { Scenario, StepRecord } from "@stagelab/simulator";
import { describeStep, shortened } from "../step-text.js";
import { describeEnding, describeOutcome } from "./outcome-text.js";
import type { Run } from "./play-run.js";

export interface Row {
  /** Empty but for a step of the scenario. */
  readonly number: string;
  readonly label: string;
  /** What each run did, with a line for each fact. */
  readonly cells: readonly string[];
}

export interface Parting {
  readonly row: Row;
  /** 0 is the start, then come the steps, then the drain. */
  readonly moment: number;
  /** Such as "step 14". */
  readonly place: string;
}

/** Runs of one scenario, side by side. */
export interface Comparison {
  readonly steps: readonly Row[];
  /** How each job ended, if the scenario has several, and then the outcome. */
  readonly endings: readonly Row[];
  /** The first moment at which the runs do different things. */
  readonly parting: Parting | undefined;
  /** Whether the runs differ in what they do, or in how they end. */
  readonly differs: boolean;
  /** One sentence on all that. A single run has none. */
  readonly conclusion: string | undefined;
}

const TASK_FIELDS = [
  ["submitted", "submitted"],
  ["preFinished", "pre-marked"],
  ["launched", "launched"],
  ["speculative", "speculative"],
  ["skipped", "not running"],
  ["requeued", "requeued"],
  ["killed", "killed"],
] as const;

function recordAt({ result }: Run, moment: number, drain: number): StepRecord {
  if (moment === 0) return result.start;
  return moment === drain ? result.drain : (result.steps[moment - 1] ?? {});
}

function actions(record: StepRecord): string[] {
  const lines = TASK_FIELDS.flatMap(([field, label]) =>
    record[field] ? [`${label} ${record[field].join(", ")}`] : [],
  );
  if (record.jobsEnded) return [...lines, ...record.jobsEnded.map((job) => `job ${job} ended`)];
  return record.ended ? [...lines, "ended"] : lines;
}

const vary = (values: readonly unknown[]): boolean => new Set(values.map(String)).size > 1;

function endingsOf({ jobs = [] }: Scenario, runs: readonly Run[]): Row[] {
  const eachJob = (jobs.length > 1 ? jobs : []).map(({ id }, index) => ({
    number: "",
    label: `job ${id}`,
    cells: runs.map(({ result }) => describeEnding(result.jobs?.[index] ?? { kind: "unfinished" })),
  }));
  return [...eachJob, { number: "", label: "outcome", cells: runs.map(describeOutcome) }];
}

export function compareRuns(scenario: Scenario, runs: readonly Run[]): Comparison {
  const drain = scenario.steps.length + 1;
  const played = Math.max(...runs.map(({ result }) => result.steps.length));
  const drainLabel = scenario.stages.some(({ output }) => output)
    ? "drain: every task that has its input succeeds"
    : "drain: every task succeeds";
  const steps: Row[] = [];
  let parting: Parting | undefined;
  let epochsPartAt: string | undefined;

  for (const moment of [...Array(played + 1).keys(), drain]) {
    const step = scenario.steps[moment - 1];
    const place = step ? `step ${moment}` : moment === 0 ? "the start" : "the drain";
    const records = runs.map((run) => recordAt(run, moment, drain));
    // These would crowd the table, so they are shown only where they alone are the first difference.
    const quietFacts = [
      runs.map((run) => run.outputChanges[moment] ?? []),
      records.map(({ timer }) => (timer ? ["armed the resubmit timer"] : [])),
    ].filter((fact) => !parting && !vary(records.map(actions)) && vary(fact));
    const lines = records.map((record, run) => [
      ...actions(record),
      ...quietFacts.flatMap((fact) => fact[run] ?? []),
    ]);
    if (moment === drain && lines.flat().length === 0) break;
    const row = {
      number: step ? `${moment}` : "",
      label: step ? describeStep(step) : moment === 0 ? "submit the job" : drainLabel,
      cells: lines.map((cell) => cell.map(shortened).join("\n")),
    };
    steps.push(row);
    if (!parting && vary(lines)) parting = { row, moment, place };
    if (vary(records.map(({ epoch }) => epoch))) epochsPartAt ??= place;
  }

  const endings = endingsOf(scenario, runs);
  const endingsDiffer = endings.some(({ cells }) => vary(cells));
  let conclusion = "The variants agree at every step.";
  if (parting) conclusion = `The variants first part at ${parting.place}.`;
  else if (endingsDiffer) conclusion = "Only the outcomes differ.";
  else if (epochsPartAt) conclusion = `Only the map output tracker's epoch differs, from ${epochsPartAt}.`;
  const differs = parting !== undefined || endingsDiffer;
  return { steps, endings, parting, differs, conclusion: runs.length > 1 ? conclusion : undefined };
}
