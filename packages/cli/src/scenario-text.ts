import type { Outcome, Playback, Scenario, Step, StepRecord } from "@stagelab/simulator";
import { columns, wrap } from "./layout.js";

export interface Run extends Playback {
  readonly variant: string;
}

const FIELDS = [
  ["submitted", "submitted"],
  ["preFinished", "pre-marked"],
  ["launched", "launched"],
  ["skipped", "not running"],
  ["requeued", "requeued"],
  ["killed", "killed"],
] as const;
const MAX_LIST_LENGTH = 120;
const STEP_WIDTH = 29;
const MIN_COLUMN_WIDTH = 19;
const MAX_COLUMN_WIDTH = 40;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

function shortened(list: string): string {
  return list.length <= MAX_LIST_LENGTH ? list : `${list.slice(0, list.lastIndexOf(",", MAX_LIST_LENGTH))},…`;
}

export function describeStep(step: Step): string {
  switch (step.op) {
    case "offer":
      return `offer ${counted(step.cores, "core")} on executor ${step.executor}`;
    case "succeed":
    case "fail":
      return `${step.op} ${shortened(step.tasks)}`;
    case "fetchFail": {
      const output =
        step.executor === undefined
          ? `the metadata of stage ${step.mapStage}`
          : `output ${step.mapStage}:${step.mapPartition} from executor ${step.executor}`;
      return `${shortened(step.tasks)} cannot fetch ${output}`;
    }
    case "lose":
      return `lose executor ${step.executor}${step.reason ? ` (${step.reason})` : ""}`;
    case "add":
      return `add executor ${step.executor} on ${step.host}`;
    case "removeWorker":
      return `remove the worker on ${step.host}`;
    case "resubmit":
      return "fire the resubmit timer";
    case "pause":
    case "resume":
      return `${step.op} the ${step.queue} queue`;
    case "submit":
    case "cancel":
      return `${step.op} job ${step.job ?? 0}`;
  }
}

function describeRecord(record: StepRecord | undefined, shorten = shortened): string {
  if (!record) return "";
  const lines = FIELDS.flatMap(([field, label]) =>
    record[field] ? [`${label} ${shorten(record[field].join(", "))}`] : [],
  );
  if (record.jobsEnded) lines.push(...record.jobsEnded.map((job) => `job ${job} ended`));
  else if (record.ended) lines.push("ended");
  return lines.join("\n");
}

export function describeOutcome(outcome: Outcome): string {
  if (outcome.kind === "crashed") return `crashed: ${outcome.error}`;
  if (outcome.kind !== "aborted") return outcome.kind;
  const what = outcome.reason === "taskFailures" ? "task failure" : "fetch-failed attempt";
  return `aborted: stage ${outcome.stage} had ${counted(outcome.limit, what)}`;
}

export function explainRun({ variant, result, violation }: Run): string {
  const outcome = describeOutcome(result.outcome);
  const broken =
    violation && violation.kind !== result.outcome.kind ? `, and broke the invariant ${violation.kind}` : "";
  return `${variant}: ${outcome}${broken}${violation ? `\n${violation.explanation.replace(/^/gm, "  ")}` : ""}`;
}

interface Row {
  readonly number: string;
  readonly step: string;
  readonly place: string;
  readonly records: (StepRecord | undefined)[];
}

function rowsOf({ steps }: Scenario, runs: readonly Run[]): Row[] {
  const results = runs.map(({ result }) => result);
  const played = Math.max(...results.map((result) => result.steps.length));
  const rows: Row[] = [
    { number: "", step: "submit the job", place: "the start", records: results.map(({ start }) => start) },
    ...steps.slice(0, played).map((step, index) => ({
      number: `${index + 1}`,
      step: describeStep(step),
      place: `step ${index + 1}`,
      records: results.map((result) => result.steps[index]),
    })),
  ];
  const drains = results.map(({ drain }) => drain);
  if (drains.some((drain) => describeRecord(drain) !== ""))
    rows.push({ number: "", step: "drain: every task succeeds", place: "the drain", records: drains });
  return rows;
}

const differs = ({ records }: Row): boolean =>
  new Set(records.map((record) => describeRecord(record, (list) => list))).size > 1;

/** A column for each variant. Those that do not fit go into another block. */
export function sideBySide(scenario: Scenario, runs: readonly Run[], width: number): string {
  const rows = rowsOf(scenario, runs);
  const parting = rows.find(differs);
  const outcomes = runs.map(({ result }) => describeOutcome(result.outcome));
  const numberWidth = `> ${scenario.steps.length}`.length;
  const room = width - numberWidth - 2 - STEP_WIDTH;
  const perBlock = Math.min(runs.length, Math.max(1, Math.floor(room / (MIN_COLUMN_WIDTH + 2))));
  const columnWidth = Math.min(MAX_COLUMN_WIDTH, Math.max(MIN_COLUMN_WIDTH, Math.floor(room / perBlock) - 2));
  const widths = [numberWidth, STEP_WIDTH, ...Array<number>(perBlock).fill(columnWidth)];

  const parts = [
    wrap(scenario.about ? `${scenario.name}: ${scenario.about}` : scenario.name, width).join("\n"),
  ];
  for (let first = 0; first < runs.length; first += perBlock) {
    const shown = <Item>(items: readonly Item[]): Item[] => items.slice(first, first + perBlock);
    const cells = [
      ["", "step", ...shown(runs).map(({ variant }) => variant)],
      ...rows.map((row) => [
        (row === parting ? ">" : " ") + row.number.padStart(numberWidth - 1),
        row.step,
        ...shown(row.records).map((record) => describeRecord(record)),
      ]),
      ["", "outcome", ...shown(outcomes)],
    ];
    parts.push(columns(cells, widths));
  }
  if (parting) parts.push(`> The variants first part at ${parting.place}.`);
  else if (runs.length > 1) {
    parts.push(
      new Set(outcomes).size > 1 ? "Only the outcomes differ." : "The variants agree at every step.",
    );
  }
  for (const run of runs) if (run.violation) parts.push(wrap(explainRun(run), width).join("\n"));
  return parts.join("\n\n");
}
