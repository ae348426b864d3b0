import type { Section } from "@stagelab/report";
import type { Variant } from "@stagelab/scheduler";
import { DriverLog, type Playback, playScenario, readScenario, type Scenario } from "@stagelab/simulator";
import { loadVariant } from "@stagelab/variants";
import { type OutputFile, outputFile } from "../output-file.js";
import { describeStep, explainRun, type Run, sideBySide } from "../scenario-text.js";
import { print, printJson, terminalWidth } from "../terminal.js";
import type { RunFlags } from "./run.js";

const DEFAULT_VARIANTS = ["baseline", "patched"];

function playLogged(scenario: Scenario, name: string, variant: Variant): Playback {
  const lines = [`# ${scenario.name} on ${name}`];
  const playback = playScenario(scenario, variant, {
    outputs: false,
    watcher: new DriverLog(scenario, (line) => lines.push(line)),
    beforeStep(index) {
      const step = scenario.steps[index];
      lines.push(step ? `# step ${index + 1}: ${describeStep(step)}` : "# drain");
    },
  });
  print([...lines, "", explainRun({ variant: name, ...playback }), ""].join("\n"));
  return playback;
}

async function writePage(
  page: OutputFile,
  scenarios: Scenario[],
  variants: Map<string, Variant>,
): Promise<void> {
  const { renderPage } = await import("@stagelab/report");
  const { scenarioSection } = await import("../scenario-page.js");
  const sections: Section[] = scenarios.map((scenario) => scenarioSection(scenario, variants));
  const html = renderPage({ title: "stagelab run", subtitle: [...variants.keys()].join(", "), sections });
  await page.save(html);
}

export async function run(namesOrPaths: string[], flags: RunFlags): Promise<void> {
  const page = flags.html === undefined ? undefined : await outputFile("Page", "--html", flags.html);
  const scenarios = namesOrPaths.map((nameOrPath) => readScenario(nameOrPath));
  const variants = new Map<string, Variant>();
  for (const name of flags.variant ?? DEFAULT_VARIANTS) variants.set(name, await loadVariant(name));

  for (const [index, scenario] of scenarios.entries()) {
    const runs = [...variants].map(
      ([name, variant]): Run => ({
        variant: name,
        ...(flags.log
          ? playLogged(scenario, name, variant)
          : playScenario(scenario, variant, { outputs: flags.json === true })),
      }),
    );
    if (flags.json) {
      for (const { variant, result, violation } of runs) {
        const { name, ...records } = result;
        printJson({ name, variant, ...records, violation });
      }
    } else if (!flags.log) print((index > 0 ? "\n" : "") + sideBySide(scenario, runs, terminalWidth()));
    if (flags.check && runs.some(({ result }) => ["hung", "crashed"].includes(result.outcome.kind)))
      process.exitCode = 1;
  }
  if (page) await writePage(page, scenarios, variants);
}
