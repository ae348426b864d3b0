import { workloads } from "@stagelab/benchmarks";
import { faults, fixesOf } from "@stagelab/faults";
import { builtInScenarios, readScenario } from "@stagelab/simulator";
import { variantSummaries } from "@stagelab/variants";
import { table } from "../layout.js";
import { print, printJson, terminalWidth } from "../terminal.js";
import type { Topic } from "./list.js";

interface Listing {
  readonly heading: string;
  readonly entries: () => readonly unknown[];
  /** The last column is prose, and is wrapped. */
  readonly rows: () => readonly (readonly string[])[];
}

function named(heading: string, entries: () => { name: string; about: string }[]): Listing {
  return { heading, entries, rows: () => entries().map(({ name, about }) => [name, about]) };
}

const FAULT_VARIANTS = new Set(faults.flatMap(({ id }) => [`${id}-buggy`, `${id}-fixed`]));
const everyVariant = named("Variants, for `--variant NAME`", () =>
  Object.entries(variantSummaries).map(([name, about]) => ({ name, about })),
);

const LISTINGS: Record<Topic, Listing> = {
  scenarios: named("Scenarios, for `stagelab run NAME`", () =>
    builtInScenarios().map((name) => ({ name, about: readScenario(name).about ?? "" })),
  ),
  faults: {
    heading: "Faults, for `stagelab diff ID`",
    entries: () =>
      faults.map(({ id, title, symptom, evidence, releases, scenarios }) => ({
        id,
        title,
        symptom,
        evidence,
        releases,
        scenarios,
      })),
    rows: () => [
      ["id", "symptom", "fixed in", "evidence", "what happens"],
      ...faults.map((fault) => [
        fault.id,
        fault.symptom,
        fixesOf(fault).join(", ") || "open",
        fault.evidence,
        fault.title,
      ]),
    ],
  },
  variants: {
    ...everyVariant,
    rows: () => [
      ...everyVariant.rows().filter(([name = ""]) => !FAULT_VARIANTS.has(name)),
      [
        "ID-buggy, ID-fixed",
        `for each of the ${faults.length} faults that \`stagelab list faults\` shows, two variants that differ in its fix alone`,
      ],
    ],
  },
  workloads: named("Workloads, for `stagelab bench --workload NAME`", () =>
    workloads.map(({ name, summary }) => ({ name, about: summary })),
  ),
};

function section(topic: Topic, brief: boolean): string {
  const rows = LISTINGS[topic].rows().map(([name, ...rest]) => [`  ${name}`, ...rest]);
  return `${LISTINGS[topic].heading}\n\n${table(rows, terminalWidth(), brief)}`;
}

export function list(topics: readonly Topic[], json: boolean): void {
  if (!json) print(topics.map((topic) => section(topic, topics.length > 1)).join("\n\n"));
  else if (topics.length === 1 && topics[0] === "faults") printJson(LISTINGS.faults.entries());
  else printJson(Object.fromEntries(topics.map((topic) => [topic, LISTINGS[topic].entries()])));
}
