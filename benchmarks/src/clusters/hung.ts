import { explainHang, type Hang } from "@stagelab/scheduler";
import type { Ending } from "../workloads/workload.js";

export function hungEnding(hang: Hang): Ending {
  const stranded = hang.stuck.reduce((sum, stage) => sum + stage.stranded.length, 0);
  return { outcome: "hung", stranded, detail: explainHang(hang) };
}
