import { formatMs, formatSpread, type Table, threeDigits } from "@stagelab/benchmarks";
import { formatCount } from "@stagelab/scheduler";
import type { ComparisonResult } from "./run-comparison.js";

const formatCost = (cost: number, unit: ComparisonResult["unit"]): string =>
  unit === "ms" ? formatMs(cost) : `${threeDigits(cost)} ${unit}`;

export function standingsTable({ name, summary, unit, size, notes, contenders }: ComparisonResult): Table {
  const rows = contenders.map((standing) => {
    if (standing.outcome === "failed") return [standing.name, "FAILED", "-", "-", "-"];
    const { median, spread, samples, ratio, versus } = standing;
    return [
      standing.name,
      formatCost(median, unit),
      formatSpread(spread, median),
      formatCount(samples),
      ratio === undefined ? "" : `${threeDigits(ratio)}x ${versus}`,
    ];
  });
  const failures = contenders.flatMap((one) =>
    one.outcome === "failed" ? [`${one.name}: ${one.detail}`] : [],
  );
  return {
    title: `${name}: ${formatCount(size)} ${summary}`,
    columns: ["contender", "median", "spread", "samples", "cost ratio"],
    labels: 1,
    figures: true,
    rows,
    notes: [...notes, ...failures],
  };
}

/** Every comparison in one table, as the manual has it. */
export function summaryTable(results: readonly ComparisonResult[]): Table {
  const rows = results.flatMap(({ name, unit, contenders }) =>
    contenders.map((standing, at) => {
      const label = [at === 0 ? name : "", standing.name];
      if (standing.outcome === "failed") return [...label, "FAILED", ""];
      const { median, ratio, versus } = standing;
      const other = versus === contenders[0]?.name ? "" : ` ${versus}`;
      return [
        ...label,
        formatCost(median, unit),
        ratio === undefined ? "" : `${threeDigits(ratio)}x${other}`,
      ];
    }),
  );
  const notes = [
    "A ratio is the row's cost over that of its comparison's first row, unless it names another.",
  ];
  return {
    title: "Summary",
    columns: ["comparison", "contender", "cost", "ratio"],
    labels: 2,
    figures: true,
    rows,
    notes,
  };
}
