import { createRequire } from "node:module";
import type { Timeline } from "@stagelab/report";
import type { Case, Measurement, Result } from "../results/results.js";
import { askFreshProcess, type Reply } from "./fresh-process.js";

export type CaseRequest =
  | (Case & { readonly type: "measure"; readonly budgetMs: number })
  | (Omit<Case, "workload"> & { readonly type: "timeline" });

const BUDGET_MS = { usual: 500, quick: 50 };

export interface Effort {
  /** Less time for samples. */
  readonly quick?: boolean | undefined;
  /** For each case. */
  readonly timeoutSeconds?: number | undefined;
}

function ask<Value>(request: CaseRequest, { timeoutSeconds = 300 }: Effort): Promise<Reply<Value>> {
  return askFreshProcess(createRequire(import.meta.url).resolve("#bench-case"), request, { timeoutSeconds });
}

export async function measureCase(which: Case, effort: Effort): Promise<Result> {
  const budgetMs = effort.quick ? BUDGET_MS.quick : BUDGET_MS.usual;
  const reply = await ask<Measurement>({ type: "measure", ...which, budgetMs }, effort);
  if (reply.ok) return { ...which, ...reply.value };
  return { ...which, outcome: "failed", detail: reply.reason, samples: 0, medianMs: null, spreadMs: null };
}

/** Runs `executor-loss` again with a recorder, which would spoil a timed run. */
export function recordTimeline({ variant, tasks }: Case, effort: Effort): Promise<Reply<Timeline>> {
  return ask({ type: "timeline", variant, tasks }, effort);
}
