import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Fault, faultFolder, fixesOf } from "@stagelab/faults";
import { variantSummaries } from "@stagelab/variants";

/** The words around the code. */
export interface Story {
  readonly title: string;
  readonly paragraphs: readonly string[];
  readonly facts: readonly (readonly [label: string, text: string])[];
}

const EVIDENCE = {
  recorded: "recorded on a real release that has it",
  source: "read from Spark's source, and not observed",
};

/** The paragraph under the title of a fault's page, without Markdown's line breaks and link targets. */
function openingOf(id: string): string {
  const [, opening = ""] = readFileSync(join(faultFolder(id), "README.md"), "utf8").split(/\n\s*\n/);
  return opening.replace(/\s+/g, " ").replace(/\[([^\]]*)\]\([^)]*\)/g, "$1");
}

export function storyOfFault(fault: Fault): Story {
  const { id, introducedIn, workload } = fault;
  const fixedIn = fixesOf(fault).join(", ");
  const facts = Object.entries({
    Symptom: fault.symptom,
    Releases: (introducedIn ? `since ${introducedIn}, ` : "") + (fixedIn ? `fixed in ${fixedIn}` : "open"),
    Evidence: EVIDENCE[fault.evidence],
    Workaround: fault.workaround,
    Cost: workload && `\`stagelab bench --workload ${workload} --variant ${id}-buggy,${id}-fixed\``,
  });
  return {
    title: `${id}: ${fault.title}`,
    paragraphs: [openingOf(id)],
    facts: facts.flatMap(([label, text]) => (text ? [[label, text]] : [])),
  };
}

export function storyOfPair(names: readonly string[]): Story {
  const builtIn = names.filter((name) => Object.hasOwn(variantSummaries, name));
  const summaries = builtIn.map((name) => `${name}: ${variantSummaries[name]}`);
  return { title: names.join(" against "), paragraphs: [summaries.join("\n")], facts: [] };
}
