import assert from "node:assert/strict";
import { playScenario, readScenario } from "@stagelab/simulator";
import { hungEnding } from "../../clusters/hung.js";
import type { RunWorkload } from "../workload.js";

const scenario = readScenario("spark-30325-failed-copy");

export const TASKS = scenario.stages.reduce((sum, stage) => sum + stage.partitions, 0);

export const run: RunWorkload = ({ variant }) => {
  const start = performance.now();
  const { result, hang, violation } = playScenario(scenario, variant);
  const ms = performance.now() - start;
  const { outcome } = result;
  if (hang) return { ...hungEnding(hang), ms };
  if (outcome.kind === "crashed" || outcome.kind === "aborted") return { outcome: outcome.kind, ms };
  assert.ok(outcome.kind === "succeeded", `the job was ${outcome.kind}`);
  assert.ok(!violation, violation?.explanation);
  return { outcome: "finished", ms };
};
