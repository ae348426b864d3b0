import type { Comparison, Contender } from "./comparison.js";
import { groupJoinComparison } from "./group-join.js";
import { driverLogComparison, logsComparison, logsMemoryComparison, smallJobsComparison } from "./logs.js";
import { memoryComparison } from "./memory.js";
import { pendingListComparisons } from "./pending-lists.js";
import { pipeComparison, pipeMemoryComparison } from "./pipe.js";
import {
  processesComparison,
  shuffleMemoryComparison,
  unevenComparison,
  wideShuffleComparison,
} from "./processes.js";
import {
  completeComparison,
  handleComparison,
  scheduleComparison,
  submitComparison,
  submitLocalComparison,
} from "./scheduling.js";
import { type Sparks, sparkContender } from "./spark.js";

const SUBMIT_NOTE =
  "Spark's time is that of new TaskSetManager alone. stagelab's runs from the job's arrival to its first launch.";

/** The comparisons that Spark can join, and what differs when it does. */
const SPARK_NOTES: Partial<Record<string, string>> = {
  submit: SUBMIT_NOTE,
  "submit-local": SUBMIT_NOTE,
  complete: "Spark's driver has an instant backend, but does more: it serialises tasks and feeds listeners.",
  memory: "Spark also holds an object and metrics for each task, which stagelab does not keep.",
  pipe: "Spark pipes one partition in local mode, on separate threads for writing and reading, and counts lines.",
};

const NODE_ONLY = [
  submitComparison,
  submitLocalComparison,
  scheduleComparison,
  handleComparison,
  completeComparison,
  memoryComparison,
  processesComparison,
  groupJoinComparison,
  unevenComparison,
  wideShuffleComparison,
  shuffleMemoryComparison,
  pipeComparison,
  pipeMemoryComparison,
  logsComparison,
  smallJobsComparison,
  driverLogComparison,
  logsMemoryComparison,
];

export function comparisons({ current: spark, old }: Sparks = { old: [] }): Comparison[] {
  const usual = NODE_ONLY.map((comparison) => {
    const { name, contenders, notes } = comparison;
    const note = SPARK_NOTES[name];
    if (!spark || !note) return comparison;
    const contender = sparkContender(spark, name, (contenders[0] as Contender).name);
    return { ...comparison, contenders: [...contenders, contender], notes: [...notes, note] };
  });
  return [...usual, ...pendingListComparisons(old)];
}
