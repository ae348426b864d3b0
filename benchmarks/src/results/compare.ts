import type { Cell } from "@stagelab/report";
import { formatCount } from "@stagelab/scheduler";
import { describeMachine, formatMs, formatRatio } from "../report/format.js";
import type { Table } from "../report/table.js";
import { findWorkload } from "../workloads/catalog.js";
import { difference } from "./noise.js";
import { type BenchRun, type Case, costOf, type Result, sameCase } from "./results.js";
import type { SavedResult, SavedRun } from "./saved-run.js";

type Side = Pick<SavedResult, "outcome" | "stranded" | "medianMs" | "spreadMs">;

export interface Change extends Case {
  /** `new`: the saved run lacks the case. `same`: within the noise. */
  readonly change: "new" | "same" | "faster" | "slower" | "outcome";
  readonly before: Side | null;
  readonly now: Side;
}

function changeOf(before: SavedResult | undefined, now: Result): Change["change"] {
  if (!before) return "new";
  if (before.outcome !== now.outcome) return "outcome";
  // How much a real executor takes with it is a matter of timing.
  if (before.stranded !== sideOf(now).stranded && !findWorkload(now.workload)?.live) return "outcome";
  return difference(now, before) ?? "same";
}

function sideOf({ outcome, stranded, medianMs, spreadMs }: Side): Side {
  return { outcome, stranded, medianMs, spreadMs };
}

export function compareRuns(saved: SavedRun, run: BenchRun): Change[] {
  return run.results.map((now) => {
    const { workload, variant, tasks } = now;
    const before = saved.results.find((result) => sameCase(result, now));
    const change = changeOf(before, now);
    return { workload, variant, tasks, change, before: before ? sideOf(before) : null, now: sideOf(now) };
  });
}

function sideText(side: Side | null): string {
  if (!side) return "-";
  const cost = costOf(side);
  return cost ? formatMs(cost.medianMs) : side.outcome.replace("-", " ");
}

function changeCell({ change, before, now }: Change): Cell {
  if (change === "same") return { text: "same", tone: "muted" };
  if (!before) return { text: "not saved", tone: "muted" };
  if (change === "outcome") {
    const text = before.outcome === now.outcome ? `${now.stranded} stranded` : "new outcome";
    return { text, tone: now.outcome === "finished" ? "good" : "bad" };
  }
  const text = formatRatio(now.medianMs as number, before.medianMs as number);
  return { text, tone: change === "faster" ? "good" : "bad" };
}

export function comparisonTable(saved: SavedRun, run: BenchRun): Table {
  const changes = compareRuns(saved, run);
  const rows = changes.map((row) => [
    row.workload,
    row.variant,
    formatCount(row.tasks),
    sideText(row.before),
    sideText(row.now),
    changeCell(row),
  ]);
  const shared = changes.filter(({ change }) => change !== "new");
  const marked = shared.filter(({ change }) => change !== "same");
  const notes = [
    shared.length === 0
      ? "The saved run has none of these cases. A case is a workload, a variant and a number of tasks."
      : `Changed beyond the noise: ${marked.length} of ${shared.length}.`,
  ];
  const machine = describeMachine(saved.machine);
  if (machine !== describeMachine(run.machine))
    notes.push(`Not like for like: the saved run is from ${machine}.`);
  const columns = ["workload", "variant", "tasks", "saved", "now", "change"];
  return { title: "Against the saved run", columns, labels: 2, figures: true, rows, notes };
}
