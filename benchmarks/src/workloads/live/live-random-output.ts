import { runJob } from "@stagelab/runtime";
import { counted, formatCount } from "@stagelab/scheduler";
import type { Ending, RunWorkload } from "../workload.js";
import job, { SALTED } from "./live-salted-job.js";
import { killAfter, liveTrial } from "./live-trial.js";

export const TASKS = SALTED.maps + SALTED.reducers;

function judge(rows: number[]): Ending {
  const distinct = new Set(rows).size;
  const lost = SALTED.maps * SALTED.rowsEach - distinct;
  const repeated = rows.length - distinct;
  if (lost + repeated === 0) return { outcome: "finished" };
  return {
    outcome: "wrong-result",
    detail: `${counted(lost, "row")} lost and ${formatCount(repeated)} repeated`,
  };
}

/** The first result has read the salted rows of both executors when one of them goes. */
export const run: RunWorkload = ({ variantName }) =>
  liveTrial(variantName, (options) => runJob(job, options), judge, killAfter("collect", 1));
