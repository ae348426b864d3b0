import { at, executorName } from "../analysis/wording.js";
import { executorAt } from "../model/spark-log.js";
import type { HangRule } from "./known-hang.js";

/** A finished task was put back by the loss of an executor on which it had a copy that did not succeed. */
export const miscountedCopy: HangRule = (log, { attempt, requeued }) => {
  const { tasks } = log;
  for (const row of requeued.size > 0 ? attempt.rows : []) {
    const executor = tasks.executor[row] as number;
    const { removal } = executorAt(log, executor);
    if (!requeued.has(tasks.index[row] as number) || tasks.outcomeOf(row) === "succeeded") continue;
    if (!removal || removal.time < (tasks.start[row] as number)) continue;
    const hadEnded = tasks.outcomeOf(row) === "failed" || tasks.outcomeOf(row) === "killed";
    return {
      fault: hadEnded ? "failed-copy" : "spark-30325",
      evidence: [
        `Another copy had finished task ${tasks.index[row]} when ${executorName(log, executor)} was ` +
          `lost${at(log, removal.time)}. A copy that did not succeed had run there, so Spark put the task back.`,
      ],
      mechanism:
        "As in SPARK-30325, the loss took the task's count of running copies below zero, and Spark launches a " +
        "task only when that count is zero.",
      wait: "known",
    };
  }
  return undefined;
};
