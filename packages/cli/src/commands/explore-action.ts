import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { counted, InputError } from "@stagelab/scheduler";
import {
  type ExhaustiveExploration,
  type Exploration,
  exploreExhaustively,
  type Finding,
  formatScenario,
  explore as search,
} from "@stagelab/simulator";
import { loadVariant } from "@stagelab/variants";
import { wrap } from "../layout.js";
import { startProgress } from "../progress.js";
import { describeStep } from "../step-text.js";
import { print, printError, printJson, terminalWidth } from "../terminal.js";
import type { ExploreFlags } from "./explore.js";

type Result = Exploration | ExhaustiveExploration;

const INTERRUPTED = 130;

async function searchWithProgress(
  variant: string,
  flags: ExploreFlags,
  signal: AbortSignal,
): Promise<Result> {
  const progress = startProgress();
  const { against, runs, seed, jobs = availableParallelism(), faults } = flags;
  const label = (findings: number): string => `${variant}: ${counted(findings, "finding")}`;
  const searching = flags.exhaustive
    ? exploreExhaustively(variant, {
        faults,
        signal,
        onProgress: (states, known, findings) => progress.update(states, known, label(findings)),
      })
    : search(variant, {
        against,
        runs,
        seed,
        jobs,
        signal,
        onProgress: (done, total, findings) => progress.update(done, total, label(findings)),
      });
  return searching.finally(progress.stop);
}

/** A file that holds anything else is left alone. */
function save(folder: string, { scenario }: Finding): string {
  const text = formatScenario(scenario);
  mkdirSync(folder, { recursive: true });
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${scenario.name}${copy > 1 ? `-${copy}` : ""}.json`);
    if (!existsSync(path)) writeFileSync(path, text);
    if (readFileSync(path, "utf8") === text) return path;
  }
}

function summary(subject: string, result: Result, stopped: boolean): string {
  const { runs, seconds, meanSteps, findings } = result;
  const covered =
    "states" in result
      ? `${counted(result.states, "state")} of ${result.bound}`
      : `${counted(runs, "schedule")} of ${meanSteps.toFixed(1)} steps on average`;
  const found = findings.length > 0 ? counted(findings.length, "finding") : "nothing found";
  return `${subject}: ${found} in ${covered} (${seconds.toFixed(2)} s${stopped ? ", stopped early" : ""}).`;
}

function describeFinding(variants: string, finding: Finding, file: string | undefined): string {
  const { stages, jobs = [], executors, conf, steps } = finding.scenario;
  const sizes = stages.map(({ partitions }) => partitions).join(", ");
  const isChain = stages.every(({ id, parents }) => `${parents}` === (id === 0 ? "" : `${id - 1}`));
  const settings = [
    ...stages.flatMap(({ id, parents }) =>
      isChain || parents.length === 0 ? [] : `stage ${id} reads ${parents.join(" and ")}`,
    ),
    ...stages.flatMap(({ id, output }) => (output ? `stage ${id} is random (${output})` : [])),
    ...jobs.map(
      ({ id, stage, mapStageOnly }) => `job ${id} ends with ${mapStageOnly ? "map " : ""}stage ${stage}`,
    ),
    ...Object.entries(conf).map(([key, value]) => `${key}=${value}`),
  ].map((fact) => `; ${fact}`);
  const { seed, foundAfter } = finding;
  const lines = [
    `${finding.kind}: ${finding.reason} (${counted(finding.count, "schedule")})`,
    `  ${finding.shrunk ? "Shrunk to" : "Not shrunk,"} ${counted(steps.length, "step")}: stages of ${sizes} tasks; ${counted(executors.length, "executor")}${settings.join("")}`,
    ...steps.map((step, index) => `  ${`${index + 1}`.padStart(3)}  ${describeStep(step)}`),
    finding.explanation.replace(/^/gm, "  "),
    ...(seed === undefined ? [] : [`  First met by --seed ${seed} --runs ${foundAfter}.`]),
  ];
  if (finding.hashOrderDependent) lines.push("  It depends on Spark's hash order, so it cannot be recorded.");
  const word = (text: string): string =>
    /^[\w.,/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
  // The command is not wrapped, so that it can be copied.
  const replay = file === undefined ? [] : [`  stagelab run ${word(file)} --variant ${word(variants)}`];
  return [...wrap(lines.join("\n"), terminalWidth()), ...replay].join("\n");
}

/** What was found is printed even if it cannot be saved. */
function report(variant: string, result: Result, flags: ExploreFlags, stopped: boolean): void {
  const files: string[] = [];
  try {
    for (const finding of result.findings) files.push(save(flags.out, finding));
  } catch (error) {
    throw new InputError(
      `findings cannot be saved in ${flags.out} (${(error as Error).message}). Use --out FOLDER`,
    );
  } finally {
    const findings = result.findings.map((finding, index) => ({ ...finding, file: files[index] }));
    const { against } = flags;
    const pair = against === undefined ? [variant] : [variant, against];
    if (flags.json) printJson({ variant, against, ...result, findings, stopped });
    else {
      const described = findings.map((finding) => describeFinding(pair.join(","), finding, finding.file));
      print(
        [
          ...described,
          wrap(summary(pair.join(" against "), result, stopped), terminalWidth()).join("\n"),
        ].join("\n\n"),
      );
    }
  }
}

export async function explore(flags: ExploreFlags): Promise<void> {
  const variants = flags.variant ?? ["patched"];
  for (const variant of variants) await loadVariant(variant);
  const stop = new AbortController();
  // A second Ctrl-C ends the process at once. A package manager passes on the first again, hence the delay.
  const interrupt = (): void => {
    if (stop.signal.aborted) return;
    stop.abort();
    printError("\nStopping.");
    setTimeout(() => process.off("SIGINT", interrupt), 500).unref();
  };
  process.on("SIGINT", interrupt);

  for (const variant of variants) {
    const result = await searchWithProgress(variant, flags, stop.signal);
    report(variant, result, flags, stop.signal.aborted);
    if (result.findings.length > 0) process.exitCode = 1;
    if (!stop.signal.aborted) continue;
    process.exitCode ??= INTERRUPTED;
    break;
  }
}
