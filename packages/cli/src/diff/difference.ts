import { counted, formatCount } from "@stagelab/scheduler";
import type { NamedVariant } from "../runs/play-run.js";
import type { PartingScenario, Partings } from "./parting-scenarios.js";
import type { SeamDifference } from "./seam-differences.js";
import type { Story } from "./story.js";

/** All that `diff` shows, for the terminal and the page alike. */
export interface Difference extends Partings {
  readonly story: Story;
  readonly pair: readonly [NamedVariant, NamedVariant];
  readonly seams: readonly SeamDifference[];
}

export function seamsSummary({ seams }: Difference): string {
  if (seams.length === 0) return "The variants have the same code at every seam.";
  return `The variants differ at ${counted(seams.length, "seam")}: ${seams.map(({ seam }) => seam).join(", ")}.`;
}

export function scenariosSummary({ parting, played, refused }: Difference): string {
  const found = `They part on ${parting.length > 0 ? formatCount(parting.length) : "none"} of ${counted(played, "built-in scenario")}.`;
  return refused > 0
    ? `${found} Another ${formatCount(refused)} use a feature that one of them does not model.`
    : found;
}

/** The first differing step, and what each variant does there. */
export function firstDifference({ comparison }: PartingScenario): [step: string, ...cells: string[]] {
  const { parting, endings } = comparison;
  if (!parting) {
    const job = endings.slice(0, -1).find(({ cells }) => cells[0] !== cells[1]);
    return job ? [job.label, ...job.cells] : ["the same steps", "", ""];
  }
  const { number, label, cells } = parting.row;
  return [number ? `step ${number}: ${label}` : label, ...cells.map((cell) => cell || "nothing")];
}
