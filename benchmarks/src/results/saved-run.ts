import { statSync } from "node:fs";
import { InputError } from "@stagelab/scheduler";
import { readText } from "@stagelab/simulator";
import { z } from "zod";
import { FORMAT_VERSION } from "./results.js";

const MAX_MIB = 16;
const HOW_TO_SAVE = "Save one with `stagelab bench --json > FILE`";

const costSchema = z.object({
  medianMs: z.number().positive(),
  spreadMs: z.number().nonnegative().nullable(),
});

const resultSchema = z
  .object({
    workload: z.string(),
    variant: z.string(),
    tasks: z.int().positive(),
    outcome: z.enum([
      "finished",
      "hung",
      "aborted",
      "crashed",
      "error-lost",
      "wrong-result",
      "failed",
      "skipped",
    ]),
    stranded: z.int().nonnegative().optional(),
    samples: z.int().nonnegative(),
    medianMs: costSchema.shape.medianMs.nullable(),
    spreadMs: costSchema.shape.spreadMs,
    secondProcess: costSchema.optional(),
  })
  .refine(({ outcome, medianMs }) => outcome !== "finished" || medianMs !== null, {
    path: ["medianMs"],
    error: "a run that finished must have a time",
  });

const runSchema = z.object({
  machine: z.object({
    cpu: z.string(),
    cores: z.number(),
    memoryGiB: z.number(),
    platform: z.string(),
    node: z.string(),
  }),
  results: z.array(resultSchema),
});

export type SavedResult = z.infer<typeof resultSchema>;
export type SavedRun = z.infer<typeof runSchema>;

function readJson(path: string): unknown {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error("no such file");
  if (stats.isDirectory()) throw new Error("it is a folder");
  const text = readText(path, MAX_MIB * 2 ** 20);
  if (text.trim() === "") throw new Error(`the file is empty. ${HOW_TO_SAVE}`);
  return JSON.parse(text);
}

function checked(value: unknown): SavedRun {
  const header = z.object({ version: z.number(), results: z.unknown() }).safeParse(value);
  if (!header.success)
    throw new Error(`it is not a saved run, which has a version and results. ${HOW_TO_SAVE}`);
  const { version } = header.data;
  if (version !== FORMAT_VERSION) {
    throw new Error(`its format is version ${version}, and this stagelab reads version ${FORMAT_VERSION}`);
  }
  const parsed = runSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0] as z.core.$ZodIssue;
  throw new Error(`${z.core.toDotPath(path)}: ${message}`);
}

/** Reads what `bench --json` printed. */
export function readSavedRun(path: string): SavedRun {
  try {
    return checked(readJson(path));
  } catch (error) {
    const { message } = error as Error;
    throw new InputError(`${path}: ${error instanceof SyntaxError ? `not valid JSON: ${message}` : message}`);
  }
}
