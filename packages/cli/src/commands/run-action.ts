import { renderPage, type Section } from "@stagelab/report";
import { InputError } from "@stagelab/scheduler";
import { builtInScenarios, DriverLog, readScenario, type Scenario } from "@stagelab/simulator";
import { loadVariant } from "@stagelab/variants";
import { wrap } from "../layout.js";
import { outputFile } from "../output-file.js";
import { defaultVariants } from "../runs/default-variants.js";
import { explainRun, isWrongResult } from "../runs/outcome-text.js";
import { type NamedVariant, playRun, type Run, type StepWatcher } from "../runs/play-run.js";
import { runsSection } from "../runs/runs-section.js";
import { sideBySide } from "../runs/runs-text.js";
import { scanNotice } from "../runs/scan-notice.js";
import { StepTimeline } from "../runs/step-timeline.js";
import { StreamedLog } from "../runs/streamed-log.js";
import { describeStep } from "../step-text.js";
import { print, printError, printJson, terminalWidth } from "../terminal.js";
import type { RunFlags } from "./run.js";

function playLogged(scenario: Scenario, named: NamedVariant, flags: RunFlags, others: StepWatcher[]): Run {
  // With no reader, only the exit status and the page are left to work for.
  const log = new StreamedLog(() => !flags.check && flags.html === undefined && process.exit());
  const headings: StepWatcher = {
    beforeStep(index) {
      const step = scenario.steps[index];
      log.write(step ? `# step ${index + 1}: ${describeStep(step)}` : "# drain");
    },
  };
  log.write(`# ${scenario.name} on ${named.name}`);
  try {
    const watchers = [headings, new DriverLog(scenario, log.write), ...others];
    const run = playRun(scenario, named, { watchers, compared: others.length > 0 });
    log.write(`\n${explainRun(run)}\n`);
    return run;
  } finally {
    log.flush();
  }
}

function printResults(runs: readonly Run[]): void {
  for (const { variant, result, violation } of runs) {
    const { name, ...records } = result;
    printJson({ name, variant, ...records, violation });
  }
}

const wentWrong = (run: Run): boolean =>
  ["hung", "crashed"].includes(run.result.outcome.kind) || isWrongResult(run);

export async function run(namesOrPaths: string[], flags: RunFlags): Promise<void> {
  if (flags.source !== undefined && !flags.with) throw new InputError("--source needs --with");
  const page = flags.html === undefined ? undefined : await outputFile("Page", "--html", flags.html);
  const scenarios = namesOrPaths.map((nameOrPath) => readScenario(nameOrPath));
  const given: NamedVariant[] = [];
  for (const name of new Set(flags.variant)) given.push({ name, variant: await loadVariant(name) });
  const builtIn = new Set(builtInScenarios());
  const wrapped = (text: string): string => wrap(text, terminalWidth()).join("\n");

  const real =
    (flags.jars ?? flags.spark ?? flags.with) === undefined ? undefined : await import("../runs/real-run.js");
  const realRuns = await real?.playOnSpark(scenarios, flags);

  const played = new Set<string>();
  const sections: Section[] = [];
  for (const [index, scenario] of scenarios.entries()) {
    const { variants, notes } = flags.variant
      ? { variants: given, notes: [] }
      : defaultVariants(scenario, builtIn.has(namesOrPaths[index] as string), real !== undefined);
    for (const { name } of variants) played.add(name);
    const timelines = page ? variants.map(() => new StepTimeline(scenario)) : [];
    const runs = variants.map((named, column) => {
      const notice = scanNotice(scenario, named);
      if (notice) printError(wrapped(notice));
      const watchers = timelines.slice(column, column + 1);
      if (flags.log) return playLogged(scenario, named, flags, watchers);
      return playRun(scenario, named, {
        outputs: flags.json === true,
        compared: variants.length > 1 || real !== undefined,
        watchers,
      });
    });
    for (const { run, timeline } of realRuns?.[index] ?? []) {
      runs.push(run);
      if (timeline) timelines.push(timeline);
    }
    if (flags.json) printResults(runs);
    else if (!flags.log) print((index > 0 ? "\n" : "") + sideBySide(scenario, runs, terminalWidth()));
    for (const note of notes) {
      if (flags.json || flags.log) printError(wrapped(`note: ${note}`));
      else print(`\n${wrapped(note)}`);
    }
    if (page) sections.push(runsSection(scenario, runs, timelines));
    if (flags.check && runs.some(wentWrong)) process.exitCode = 1;
  }
  const subtitle = [...played].join(", ");
  await page?.save(renderPage({ title: "stagelab run", subtitle, sections }));
}
