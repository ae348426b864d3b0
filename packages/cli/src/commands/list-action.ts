import { workloads } from "@stagelab/benchmarks";
import { builtInScenarios, readScenario } from "@stagelab/simulator";
import { variantSummaries } from "@stagelab/variants";
import { columns } from "../layout.js";
import { print, printJson, terminalWidth } from "../terminal.js";
import type { Topic } from "./list.js";

interface Entry {
  readonly name: string;
  readonly about: string;
}

const ENTRIES: Record<Topic, () => Entry[]> = {
  scenarios: () => builtInScenarios().map((name) => ({ name, about: readScenario(name).about ?? "" })),
  variants: () => Object.entries(variantSummaries).map(([name, about]) => ({ name, about })),
  workloads: () => workloads.map(({ name, summary }) => ({ name, about: summary })),
};
const HEADINGS: Record<Topic, string> = {
  scenarios: "Scenarios, for `stagelab run NAME`",
  variants: "Variants, for `--variant NAME`",
  workloads: "Workloads, for `stagelab bench --workload NAME`",
};
const MIN_ABOUT_WIDTH = 30;

function section(topic: Topic): string {
  const entries = ENTRIES[topic]();
  const nameWidth = 2 + Math.max(...entries.map(({ name }) => name.length));
  const rows = entries.map(({ name, about }) => [`  ${name}`, about]);
  const aboutWidth = Math.max(MIN_ABOUT_WIDTH, terminalWidth() - nameWidth - 2);
  return `${HEADINGS[topic]}\n\n${columns(rows, [nameWidth, aboutWidth])}`;
}

export function list(topics: readonly Topic[], json: boolean): void {
  if (json) printJson(Object.fromEntries(topics.map((topic) => [topic, ENTRIES[topic]()])));
  else print(topics.map(section).join("\n\n"));
}
