import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { counted, InputError } from "@stagelab/scheduler";
import {
  type ExhaustiveExploration,
  type Exploration,
  type Finding,
  formatScenario,
} from "@stagelab/simulator";
import { wrap } from "./layout.js";
import { describeStep } from "./step-text.js";
import { commandLine, terminalWidth } from "./terminal.js";
import { checkFolderWritable, writeWhole } from "./write-whole.js";

export type Saved<Found extends Finding = Finding> = Found & { readonly file: string | undefined };

const cannotSave = (folder: string, error: unknown): InputError =>
  new InputError(`findings cannot be saved in ${folder} (${(error as Error).message}). Use --out FOLDER`);

/** Call before a search, so that a mistake costs no time. */
export function checkFindingsFolder(folder: string): void {
  try {
    checkFolderWritable(folder);
  } catch (error) {
    throw cannotSave(folder, error);
  }
}

/** A file that holds anything else is left alone. */
async function save(folder: string, { scenario }: Finding): Promise<string> {
  const text = formatScenario(scenario);
  mkdirSync(folder, { recursive: true });
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${scenario.name}${copy > 1 ? `-${copy}` : ""}.json`);
    if (!existsSync(path)) await writeWhole(path, text);
    if (readFileSync(path, "utf8") === text) return path;
  }
}

function summary(subject: string, result: Exploration | ExhaustiveExploration, stopped: boolean): string {
  const { runs, seconds, meanSteps, findings } = result;
  const covered =
    "states" in result
      ? `${counted(result.states, "state")} of ${result.bound}`
      : `${counted(runs, "schedule")} of ${meanSteps.toFixed(1)} steps on average`;
  const found = findings.length > 0 ? counted(findings.length, "finding") : "nothing found";
  return `${subject}: ${found} in ${covered} (${seconds.toFixed(2)} s${stopped ? ", stopped early" : ""}).`;
}

/** `endings` are lines on how its scenario ends on each of two builds. */
export function describeFinding(
  finding: Saved,
  replayFlags: readonly string[],
  width: number,
  endings: readonly string[] = [],
): string {
  const { stages, jobs = [], executors, conf, steps } = finding.scenario;
  const sizes = stages.map(({ partitions }) => partitions).join(", ");
  const isChain = stages.every(({ id, parents }) => `${parents}` === (id === 0 ? "" : `${id - 1}`));
  const settings = [
    ...stages.flatMap(({ id, parents }) =>
      isChain || parents.length === 0 ? [] : `stage ${id} reads ${parents.join(" and ")}`,
    ),
    ...stages.flatMap(({ id, output }) => (output ? `stage ${id} is random (${output})` : [])),
    ...stages.flatMap(({ id, prefs }) => (prefs ? `stage ${id} has preferred locations` : [])),
    ...jobs.map(
      ({ id, stage, mapStageOnly }) => `job ${id} ends with ${mapStageOnly ? "map " : ""}stage ${stage}`,
    ),
    ...Object.entries(conf).map(([key, value]) => `${key}=${value}`),
  ].map((fact) => `; ${fact}`);
  const { seed, foundAfter, file } = finding;
  const lines = [
    `${finding.kind}: ${finding.reason} (${counted(finding.count, "schedule")})`,
    `  ${finding.shrunk ? "Shrunk to" : "Not shrunk,"} ${counted(steps.length, "step")}: stages of ${sizes} tasks; ${counted(executors.length, "executor")}${settings.join("")}`,
    ...steps.map((step, index) => `  ${`${index + 1}`.padStart(3)}  ${describeStep(step)}`),
    [...endings, finding.explanation].join("\n").replace(/^/gm, "  "),
    ...(seed === undefined ? [] : [`  First met by --seed ${seed} --runs ${foundAfter}.`]),
  ];
  if (finding.hashOrderDependent) lines.push("  It depends on Spark's hash order, so it cannot be recorded.");
  // The command is not wrapped, so that it can be copied.
  const replay = file === undefined ? [] : [`  ${commandLine(["run", file, ...replayFlags])}`];
  return [...wrap(lines.join("\n"), width), ...replay].join("\n");
}

/** Saves each finding's scenario in `folder`. What was found is shown even if it cannot be saved. */
export async function saveAndShow<Found extends Finding>(
  findings: readonly Found[],
  folder: string,
  show: (findings: Saved<Found>[]) => void,
): Promise<void> {
  const files: string[] = [];
  try {
    for (const finding of findings) files.push(await save(folder, finding));
  } catch (error) {
    throw cannotSave(folder, error);
  } finally {
    show(findings.map((finding, index) => ({ ...finding, file: files[index] })));
  }
}

/** Each finding, with the flags of `stagelab run` that replay it, and then what the search covered. */
export function describeSearch(
  subject: string,
  result: (Exploration | ExhaustiveExploration) & { readonly stopped: boolean },
  findings: readonly Saved[],
  replayFlags: readonly string[],
): string {
  const covered = wrap(summary(subject, result, result.stopped), terminalWidth()).join("\n");
  return [...findings.map((finding) => describeFinding(finding, replayFlags, terminalWidth())), covered].join(
    "\n\n",
  );
}
