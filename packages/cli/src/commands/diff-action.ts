import { type Fault, faults } from "@stagelab/faults";
import { InputError } from "@stagelab/scheduler";
import { loadVariant } from "@stagelab/variants";
import { type Difference, differenceOf } from "../diff/difference.js";
import { differencePage } from "../diff/difference-page.js";
import { describeDifference } from "../diff/difference-text.js";
import { outputFile } from "../output-file.js";
import type { NamedVariant } from "../runs/play-run.js";
import { print, printJson, terminalWidth } from "../terminal.js";
import type { DiffFlags } from "./diff.js";

function faultCalled(name: string): Fault {
  // Tickets are written SPARK-25250 everywhere else.
  const fault = faults.find(({ id }) => id === name.toLowerCase());
  if (fault) return fault;
  throw new InputError(
    `unknown fault "${name}". Give one that \`stagelab list faults\` shows, or two variants`,
  );
}

const load = async (name: string): Promise<NamedVariant> => ({ name, variant: await loadVariant(name) });

function asJson({ fault, pair, seams, parting }: Difference): unknown {
  return {
    fault: fault?.id,
    variants: pair.map(({ name }) => name),
    seams: seams.map(({ seam, code }) => ({ seam, code: code.map((excerpts) => excerpts.join("\n\n")) })),
    scenarios: parting.map(({ scenario, comparison, runs }) => ({
      name: scenario.name,
      step: comparison.parting?.moment,
      outcomes: runs.map(({ result }) => result.outcome),
      violations: runs.map(({ violation }) => violation?.kind ?? null),
    })),
  };
}

export async function diff(first: string, second: string | undefined, flags: DiffFlags): Promise<void> {
  const { full = false } = flags;
  const page = flags.html === undefined ? undefined : await outputFile("Page", "--html", flags.html);
  const fault = second === undefined ? faultCalled(first) : undefined;
  const pair = [
    await load(fault ? `${fault.id}-buggy` : first),
    await load(second ?? `${fault?.id}-fixed`),
  ] as const;
  const difference = differenceOf(pair, fault, full);
  if (flags.json) printJson(asJson(difference));
  else print(describeDifference(difference, terminalWidth(), full));
  await page?.save(differencePage(difference));
}
