import type { Fault, Seam } from "@stagelab/faults";
import { counted, formatCount } from "@stagelab/scheduler";
import type { NamedVariant } from "../runs/play-run.js";
import { printable } from "../terminal.js";
import { sideCode, sidesOf } from "./fault-code.js";
import { type PartingScenario, type Partings, partingScenarios } from "./parting-scenarios.js";
import { moduleOf, policyCode } from "./policy-code.js";
import { differingSeams } from "./seam-differences.js";
import { type Story, storyOfFault, storyOfPair } from "./story.js";

type Pair = readonly [NamedVariant, NamedVariant];
/** Each variant's excerpts. */
export type Code = readonly (readonly string[])[];

/** All that `diff` shows, for the terminal, the page and the JSON alike. */
export interface Difference extends Partings {
  readonly fault: Fault | undefined;
  readonly story: Story;
  readonly pair: Pair;
  readonly seams: readonly { readonly seam: Seam; readonly code: Code }[];
}

export function differenceOf(pair: Pair, fault: Fault | undefined, full: boolean): Difference {
  const sides = fault && sidesOf(fault).map((side) => sideCode(side, full));
  const seams = differingSeams(pair[0].variant, pair[1].variant).map((seam) => ({
    seam,
    code: sides ?? pair.map((variant) => [...new Set(policyCode(variant, seam, full))]),
  }));
  const story = fault ? storyOfFault(fault) : storyOfPair(pair.map(({ name }) => name));
  return { fault, story, pair, seams, ...partingScenarios(pair, fault?.scenarios ?? []) };
}

const MAX_REPEATED_LINES = 15;

/** One module or file can serve many seams. If it is long and has been shown, its path is enough. */
function displayed(excerpt: string, above: readonly string[]): string {
  const [path, ...lines] = excerpt.split("\n");
  const isRepeat = above.includes(excerpt) && lines.length > MAX_REPEATED_LINES;
  return printable(isRepeat ? `${path}, shown above` : excerpt.replaceAll("\t", "  "));
}

/** A fault's two sides. For two variants, each seam, and then any module of the user's that no seam has shown. */
export function codeSections({ fault, pair, seams }: Difference): { heading: string; code: Code }[] {
  if (fault) return seams.slice(0, 1).map(({ code }) => ({ heading: "Code", code }));
  const shown: string[] = [];
  const section = (heading: string, code: Code) => {
    const texts = code.map((excerpts) => excerpts.map((excerpt) => displayed(excerpt, shown)));
    shown.push(...code.flat());
    return { heading, code: texts };
  };
  const sections = seams.map(({ seam, code }) => section(`Seam ${seam}`, code));
  const modules = pair.map((variant) => moduleOf(variant).filter((text) => !shown.includes(text)));
  return modules.flat().length > 0 ? [...sections, section("Modules", modules)] : sections;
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
