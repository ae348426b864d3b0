import { counted } from "@stagelab/scheduler";
import type { Scenario } from "@stagelab/simulator";
import { baseline } from "@stagelab/variants";
import type { NamedVariant } from "./play-run.js";

/** From about here, the scan takes a second. */
const LEAST_SLOW_STAGE = 50_000;

/** Says what the wait will be, if there is one. A run never yields, so nothing can be said during it. */
export function scanNotice({ stages }: Scenario, { name, variant }: NamedVariant): string | undefined {
  const tasks = stages.reduce((most, { partitions }) => Math.max(most, partitions), 0);
  if (tasks < LEAST_SLOW_STAGE || variant.scheduling.pendingList !== baseline.scheduling.pendingList)
    return undefined;
  return `note: ${name} scans a pending list for each of a stage's ${counted(tasks, "task")} (SPARK-13279). Ten times the tasks take a hundred times as long: expect seconds at 100,000 and minutes at 1,000,000. The variant fix-pending-tasks is baseline without the scan.`;
}
