import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { gunzipSync } from "node:zlib";
import type { Recording, SparkResult } from "@stagelab/real-spark";
import { InputError } from "@stagelab/scheduler";
import { builtInScenarios, parseScenario, readScenario, type Scenario } from "@stagelab/simulator";
import { inPackage } from "./package-root.js";

/** A line of a trace file. One that Spark has not played yet has no result. */
export interface Trace {
  readonly scenario: Scenario;
  readonly result?: SparkResult | undefined;
}

function readJsonLines<Line>(path: string): [place: string, line: Line][] {
  let place = path;
  try {
    const bytes = readFileSync(path);
    const text = new TextDecoder().decode(/\.gz$/i.test(path) ? gunzipSync(bytes) : bytes);
    return text.split("\n").flatMap((line, index) => {
      place = `${path}: line ${index + 1}`;
      return line.trim() === "" ? [] : [[place, JSON.parse(line)]];
    });
  } catch (error) {
    throw new InputError(`${place}: ${(error as Error).message}`);
  }
}

/** Each line is `{scenario, result}`, or a scenario alone. */
export function readTraces(path: string): Trace[] {
  type Line = { scenario?: unknown; result?: SparkResult } | null;
  const lines = readJsonLines<Line>(path);
  if (lines.length === 0) throw new InputError(`${path}: the file is empty`);
  return lines.map(([place, line]) => {
    const result = line?.result;
    if (
      result !== undefined &&
      !(result?.spark && result.start && Array.isArray(result.steps) && result.drain && result.outcome)
    ) {
      throw new InputError(`${place}: its result is not one that the recorder wrote`);
    }
    return { scenario: parseScenario(line?.scenario ?? line, place), result };
  });
}

/** The results of the built-in scenarios are kept without their scripts, of which there is one copy. */
function builtInResults(path: string): SparkResult[] {
  return existsSync(path) ? readJsonLines<SparkResult>(path).map(([, result]) => result) : [];
}

const recordingsIn = (path: string): Recording[] =>
  existsSync(path) ? (readTraces(path) as Recording[]) : [];

const pathsOf = (folder: string, release: string) => ({
  builtIn: `${folder}/${release}/built-in.jsonl`,
  random: `${folder}/${release}/random.jsonl.gz`,
  wide: `${folder}/${release}/wide.jsonl.gz`,
  barrier: `${folder}/${release}/barrier.jsonl.gz`,
  cases: `${folder}/${release}/cases.jsonl`,
});

export function readRecordings(
  release: string,
  folder = inPackage("recordings"),
): Record<"builtIn" | "random" | "wide" | "barrier" | "cases", Recording[]> {
  const { builtIn, random, wide, barrier, cases } = pathsOf(folder, release);
  return {
    builtIn: builtInResults(builtIn).map((result) => ({ scenario: readScenario(result.name), result })),
    random: recordingsIn(random),
    wide: recordingsIn(wide),
    barrier: recordingsIn(barrier),
    cases: recordingsIn(cases),
  };
}

function writeByName<Line>(path: string, lines: Line[], nameOf: (line: Line) => string): void {
  const byName = new Map(lines.map((line) => [nameOf(line), line]));
  const text = [...byName.keys()].sort().map((name) => `${JSON.stringify(byName.get(name))}\n`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text.join(""));
}

/** Says why the recording was not saved, if it was not. */
export function saveRecording(recording: Recording, folder = inPackage("recordings")): string | undefined {
  const { scenario, result } = recording;
  if (!/^\d+\.\d+\.\d+$/.test(result.spark)) return `Spark ${result.spark} is not an Apache release`;
  if ([...result.steps, result.drain].some((record) => record.anyChoice)) {
    return "it depends on hash-table order; offer enough cores for all the tasks that were put back together";
  }
  const { builtIn, cases } = pathsOf(folder, result.spark);
  if (
    builtInScenarios().includes(scenario.name) &&
    isDeepStrictEqual(scenario, readScenario(scenario.name))
  ) {
    writeByName(builtIn, [...builtInResults(builtIn), result], ({ name }) => name);
    return undefined;
  }
  const known = recordingsIn(cases);
  const namesake = known.find((other) => other.scenario.name === scenario.name);
  if (namesake && !isDeepStrictEqual(namesake.scenario, scenario))
    return "another script is saved under that name";
  writeByName(cases, [...known, recording], (line) => line.scenario.name);
  return undefined;
}
