import { readdirSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { faultFolder, faults } from "@stagelab/faults";
import { InputError } from "@stagelab/scheduler";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { readText } from "../read-text.js";
import { SCENARIO_LIMITS } from "./check.js";
import { parseScenario } from "./parse.js";
import type { Scenario } from "./schema.js";

let builtIn: ReadonlyMap<string, string> | undefined;

/** The path of each built-in scenario, by name. A fault's scenarios are in that fault's folder. */
function builtInFiles(): ReadonlyMap<string, string> {
  const filesIn = (folder: string): [string, string][] =>
    readdirSync(folder)
      .filter((file) => file.endsWith(".json"))
      .map((file) => [basename(file, ".json"), join(folder, file)]);
  const general = dirname(createRequire(import.meta.url).resolve("#scenarios/clean-diamond.json"));
  builtIn ??= new Map([general, ...faults.map(({ id }) => faultFolder(id))].flatMap(filesIn));
  return builtIn;
}

/** The names of the scenarios that ship with stagelab. */
export function builtInScenarios(): string[] {
  return [...builtInFiles().keys()].sort();
}

function readScenarioText(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error("no such file or built-in scenario; `stagelab list` shows the built-in ones");
  if (stats.isDirectory()) throw new Error("it is a folder; name the scenario files in it");
  return readText(path, SCENARIO_LIMITS.fileBytes);
}

function parseJson(text: string): unknown {
  if (text.trim() === "") throw new Error("the file is empty");
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return value;
  const lines = text.slice(0, first.offset).split(/\r\n?|\n/);
  const cause = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  throw new Error(
    `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}: not valid JSON (${cause})`,
  );
}

/** A built-in scenario by name, or a scenario file by path. */
export function readScenario(nameOrPath: string): Scenario {
  const path = builtInFiles().get(nameOrPath) ?? nameOrPath;
  let value: unknown;
  try {
    value = parseJson(readScenarioText(path));
  } catch (error) {
    throw new InputError(`${nameOrPath}: ${(error as Error).message}`);
  }
  return parseScenario(value, nameOrPath);
}

/** The text of a scenario file: a line for each field and for each step. */
export function formatScenario({ steps, ...fields }: Scenario): string {
  const lines = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([field, value]) => `  "${field}": ${JSON.stringify(value)},\n`);
  const stepLines = steps.map((step) => `\n    ${JSON.stringify(step)}`);
  return `{\n${lines.join("")}  "steps": [${stepLines.join(",")}\n  ]\n}\n`;
}
