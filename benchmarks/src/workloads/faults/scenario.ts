import assert from "node:assert/strict";
import { playScenario, readScenario } from "@stagelab/simulator";
import { hungEnding } from "../../clusters/hung.js";
import type { RunWorkload } from "../workload.js";

/** The workload that plays a built-in scenario. */
export function playing(name: string): { run: RunWorkload; TASKS: number } {
  const scenario = readScenario(name);
  const run: RunWorkload = ({ variant }) => {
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
  return { run, TASKS: scenario.stages.reduce((sum, stage) => sum + stage.partitions, 0) };
}
