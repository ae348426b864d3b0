import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Fault, faultFolder } from "@stagelab/faults";

/** The words above the code. */
export interface Story {
  readonly title: string;
  readonly paragraphs: readonly string[];
  readonly facts: readonly (readonly [label: string, text: string])[];
}

const EVIDENCE = {
  recorded: "recorded on a real release that has it",
  source: "read from Spark's source, and not observed",
};

/** The first text of a page, up to its next heading, without Markdown's line breaks, tables and link targets. */
function openingOf(markdown: string): string[] {
  const opening =
    markdown
      .replace(/^```.*?^```/gms, "")
      .split(/^#+ .*$/m)
      .find((text) => text.trim()) ?? "";
  return opening
    .trim()
    .split(/\n{2,}/)
    .filter((paragraph) => !paragraph.startsWith("|"))
    .map((paragraph) => paragraph.replace(/\n(?!- |\d+\. ) */g, " ").replace(/\[([^\]]*)\]\([^)]*\)/g, "$1"));
}

function describeReleases({ introducedIn, fixedIn }: Fault): string {
  const since = introducedIn ? `since ${introducedIn}, ` : "";
  return since + (fixedIn ? `fixed in ${fixedIn}` : "open");
}

export function storyOf(fault: Fault): Story {
  const page = join(faultFolder(fault.id), "README.md");
  const hasPage = existsSync(page);
  const facts: [string, string | undefined][] = [
    ["Symptom", fault.symptom],
    ["Releases", describeReleases(fault)],
    ["Evidence", EVIDENCE[fault.evidence]],
    ["Workaround", fault.workaround],
    [
      "Cost",
      fault.workload &&
        `stagelab bench --workload ${fault.workload} --variant ${fault.id}-buggy,${fault.id}-fixed`,
    ],
  ];
  return {
    title: `${fault.id}: ${fault.title}`,
    paragraphs: hasPage ? openingOf(readFileSync(page, "utf8")) : [],
    facts: facts.flatMap(([label, text]) => (text ? [[label, text]] : [])),
  };
}
