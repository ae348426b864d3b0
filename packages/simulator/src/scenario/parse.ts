import { basename } from "node:path";
import { InputError } from "@stagelab/scheduler";
import type { z } from "zod";
import { findMistake } from "./check.js";
import { type Scenario, STEP_OPS, scenarioSchema } from "./schema.js";

function placeOf(path: readonly PropertyKey[]): string {
  const [list, position, ...rest] = path;
  if (typeof position !== "number") return path.join(": ");
  const item = { steps: `step ${position + 1}`, stages: `stage ${position}`, jobs: `job ${position}` }[
    String(list)
  ];
  return [item ?? `${String(list)}[${position}]`, ...(rest.length > 0 ? [rest.join(".")] : [])].join(": ");
}

function describe(issue: z.core.$ZodIssue): string {
  const place = placeOf(issue.path);
  if (issue.code === "unrecognized_keys") {
    const [key] = issue.keys;
    return `${place ? `${place}: ` : ""}unknown field "${key}"`;
  }
  if (place === "") return "it must hold one JSON object, with stages, executors and steps";
  if (issue.input === undefined) return `${place} is missing`;
  if (issue.path.at(-1) === "op") {
    const { op } = issue.input as { op?: unknown };
    if (op === undefined) return `${place} is missing`;
    return `${place} ${JSON.stringify(op).slice(0, 60)} is unknown. These are: ${STEP_OPS.join(", ")}`;
  }
  if (issue.message.startsWith("must"))
    return `${place} ${issue.message}, not ${JSON.stringify(issue.input).slice(0, 60)}`;
  return `${place}: ${issue.message}`;
}

/** Checks a scenario and fills in its defaults. `source` names it in messages. */
export function parseScenario(value: unknown, source = "scenario"): Scenario {
  const parsed = scenarioSchema.safeParse(value, { reportInput: true });
  if (!parsed.success) {
    const { issues } = parsed.error;
    // A misspelt field gives two issues, one unknown key and one missing key. The unknown key is the helpful one.
    const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
    throw new InputError(`${source}: ${describe(issue as z.core.$ZodIssue)}`);
  }
  const { $schema: _, name = basename(source).replace(/\.json$/i, ""), ...rest } = parsed.data;
  const scenario = { name, ...rest } as Scenario;
  const mistake = findMistake(scenario);
  if (mistake) throw new InputError(`${source}: ${mistake}`);
  return scenario;
}
