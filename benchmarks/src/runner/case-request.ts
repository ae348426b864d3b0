import { createRequire } from "node:module";
import type { Timeline } from "@stagelab/report";
import { formatCount } from "@stagelab/scheduler";
import type { Case, Measurement, Result } from "../results/results.js";
import { mayOverrun } from "./forecast.js";
import { askFreshProcess, type Reply } from "./fresh-process.js";

export type CaseRequest =
  | (Case & { readonly type: "measure"; readonly budgetMs: number })
  | (Case & { readonly type: "forecast" })
  | (Omit<Case, "workload"> & { readonly type: "timeline" });

const BUDGET_MS = { usual: 500, quick: 50 };
const TIMEOUT_SECONDS = 300;
/** A case that is forecast to overrun by less gets its chance. */
const FORECAST_MARGIN = 1.25;
const NO_TIME = { samples: 0, medianMs: null, spreadMs: null } as const;

export interface Effort {
  /** Less time for samples. */
  readonly quick?: boolean | undefined;
  /** For each case. */
  readonly timeoutSeconds?: number | undefined;
}

function ask<Value>(
  request: CaseRequest,
  { timeoutSeconds = TIMEOUT_SECONDS }: Effort,
): Promise<Reply<Value>> {
  return askFreshProcess(createRequire(import.meta.url).resolve("#bench-case"), request, { timeoutSeconds });
}

export async function measureCase(which: Case, effort: Effort): Promise<Result> {
  const budgetMs = effort.quick ? BUDGET_MS.quick : BUDGET_MS.usual;
  const reply = await ask<Measurement>({ type: "measure", ...which, budgetMs }, effort);
  if (reply.ok) return { ...which, ...reply.value };
  return { ...which, outcome: "failed", detail: reply.reason, ...NO_TIME };
}

/** The result of a case that cannot end within the timeout, found in about a second. Undefined for any other. */
export async function skipIfHopeless(which: Case, effort: Effort): Promise<Result | undefined> {
  const { timeoutSeconds = TIMEOUT_SECONDS } = effort;
  if (!mayOverrun(which, timeoutSeconds)) return undefined;
  const reply = await ask<number | undefined>({ type: "forecast", ...which }, effort);
  const seconds = reply.ok ? Math.round((reply.value ?? 0) / 1000) : 0;
  if (seconds <= timeoutSeconds * FORECAST_MARGIN) return undefined;
  const forecast = formatCount(Number(seconds.toPrecision(2)));
  const detail = `it scans, and would take about ${forecast} s. It cannot end within the --timeout of ${timeoutSeconds} s`;
  return { ...which, outcome: "skipped", detail, ...NO_TIME };
}

/** Runs `executor-loss` again with a recorder, which would spoil a timed run. */
export function recordTimeline({ variant, tasks }: Case, effort: Effort): Promise<Reply<Timeline>> {
  return ask({ type: "timeline", variant, tasks }, effort);
}
