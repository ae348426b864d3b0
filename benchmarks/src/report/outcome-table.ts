import type { Cell } from "@stagelab/report";
import { formatCount } from "@stagelab/scheduler";
import { distinct, type Result, referenceOf, sameCase } from "../results/results.js";
import { findWorkload } from "../workloads/catalog.js";
import { describeOutcome } from "./format.js";
import type { Table } from "./table.js";

const isFault = ({ workload }: Result): boolean => findWorkload(workload)?.kind === "fault";

const NOTES: readonly { concerns(result: Result): boolean; readonly text: string }[] = [
  {
    concerns: ({ variant }) => variant.startsWith("fix-"),
    text: "A fix-* variant is the baseline with that one fix, so it still has the other faults.",
  },
  {
    concerns: ({ outcome }) => outcome === "hung",
    text: "A stranded partition is one that the stage waits for, and that nothing will launch.",
  },
  {
    concerns: ({ workload }) => workload === "pipe-failure",
    text: "In pipe-failure, a run has finished when the input's error has reached the task.",
  },
];

/** A fault that a variant only inherits is grey: a fix is not meant to cure the others' faults. */
export function outcomeCell(result: Result | undefined, results: readonly Result[]): Cell {
  if (!result) return "";
  const text = describeOutcome(result);
  if (result.outcome === "finished") return { text, tone: "good" };
  const reference = referenceOf(result, results);
  const isInherited =
    reference !== result && reference.outcome === result.outcome && result.outcome !== "failed";
  return { text, tone: isInherited ? "muted" : "bad" };
}

export function outcomeTable(results: readonly Result[]): Table {
  const faults = results.filter(isFault);
  const variants = distinct(faults.map(({ variant }) => variant));
  const cases = faults.filter((result) => referenceOf(result, faults) === result);
  const headings = cases.map(({ workload, tasks }) =>
    cases.filter((other) => other.workload === workload).length > 1
      ? `${workload} ${formatCount(tasks)}`
      : workload,
  );
  const rows = variants.map((variant) => [
    variant,
    ...cases.map((which) =>
      outcomeCell(
        faults.find((result) => sameCase(result, { ...which, variant })),
        results,
      ),
    ),
  ]);
  const notes = NOTES.filter(({ concerns }) => faults.some(concerns)).map(({ text }) => text);
  return { title: "Outcome", columns: ["variant", ...headings], labels: 1, figures: false, rows, notes };
}
