import { formatTaskList, type Scenario, type ScenarioStage, type Step } from "@stagelab/simulator";
import { hostNumbered } from "./job-shape.js";

export const OUTLINED_STAGE = 1;
const HEALTHY = { id: "1", host: hostNumbered(1) };
const BLAMED = { id: "2", host: hostNumbered(2) };

/**
 * The least that loses those outputs of a stage of that size: they finish on one executor, and a fetch failure
 * blames it. It stands in where a log is too long or too patchy to retell. `stranded` is ascending.
 */
export function outline(size: number, stranded: readonly number[]): Omit<Scenario, "name"> {
  const other = stranded.findIndex((partition, position) => partition !== position);
  const failing = other < 0 ? stranded.length : other;
  const prefs = Object.fromEntries(stranded.map((partition) => [partition, [{ host: BLAMED.host }]]));
  const stages: ScenarioStage[] = [
    { id: 0, partitions: 1, parents: [] },
    { id: 1, partitions: Math.max(size, failing + 1), parents: [0], prefs },
    { id: 2, partitions: 1, parents: [1] },
  ];
  const steps: Step[] = [
    { op: "offer", executor: BLAMED.id, cores: 1 },
    { op: "succeed", tasks: "0.0:0" },
    { op: "offer", executor: BLAMED.id, cores: stranded.length },
    { op: "succeed", tasks: formatTaskList(1, 0, stranded) },
    { op: "offer", executor: HEALTHY.id, cores: 1 },
    { op: "fetchFail", tasks: `1.0:${failing}`, mapStage: 0, mapPartition: 0, executor: BLAMED.id },
    { op: "resubmit" },
  ];
  return { conf: {}, stages, executors: [HEALTHY, BLAMED], steps };
}
