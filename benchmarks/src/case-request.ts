import { createRequire } from "node:module";
import type { Timeline } from "@stagelab/report";
import { askFreshProcess, type Reply } from "./fresh-process.js";
import type { Case, Measurement, Result } from "./results.js";

export type CaseRequest =
  | (Case & { readonly type: "measure"; readonly budgetMs: number })
  | (Omit<Case, "workload"> & { readonly type: "timeline" });

function ask<Value>(request: CaseRequest, timeoutSeconds: number): Promise<Reply<Value>> {
  return askFreshProcess(createRequire(import.meta.url).resolve("#bench-case"), request, { timeoutSeconds });
}

export async function measureCase(which: Case, budgetMs: number, timeoutSeconds: number): Promise<Result> {
  const reply = await ask<Measurement>({ type: "measure", ...which, budgetMs }, timeoutSeconds);
  if (reply.ok) return { ...which, ...reply.value };
  return { ...which, outcome: "failed", detail: reply.reason, samples: 0, medianMs: null, spreadMs: null };
}

/** Runs `executor-loss` again with a recorder, which would spoil a timed run. */
export function recordTimeline({ variant, tasks }: Case, timeoutSeconds: number): Promise<Reply<Timeline>> {
  return ask({ type: "timeline", variant, tasks }, timeoutSeconds);
}
