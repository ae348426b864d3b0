const TASKS_A_STAGE = 200;
const EXECUTORS = 50;
const START_TIME = Date.UTC(2027, 0, 1);
const SITE = "collect at Report.scala:42";

/** The lines of one job of one stage, in the words of Spark 3.5, each with its logger. */
function* jobLines(job: number): Generator<string> {
  const stage = `ResultStage ${job}`;
  const rdd = `(MapPartitionsRDD[${job}] at ${SITE})`;
  yield `SparkContext: Starting job: ${SITE}`;
  yield `DAGScheduler: Got job ${job} (${SITE}) with ${TASKS_A_STAGE} output partitions`;
  yield `DAGScheduler: Final stage: ${stage} (${SITE})`;
  yield `DAGScheduler: Submitting ${stage} ${rdd}, which has no missing parents`;
  yield `DAGScheduler: Submitting ${TASKS_A_STAGE} missing tasks from ${stage} ${rdd}`;
  yield `TaskSchedulerImpl: Adding task set ${job}.0 with ${TASKS_A_STAGE} tasks resource profile 0`;
  const name = (index: number): string =>
    `task ${index}.0 in stage ${job}.0 (TID ${job * TASKS_A_STAGE + index})`;
  const host = (index: number): string => `worker-${index % EXECUTORS}.example`;
  for (let index = 0; index < TASKS_A_STAGE + EXECUTORS; index++) {
    const done = index - EXECUTORS;
    if (done >= 0)
      yield `TaskSetManager: Finished ${name(done)} in 200 ms on ${host(done)} (executor ${done % EXECUTORS}) (${done + 1}/${TASKS_A_STAGE})`;
    if (index < TASKS_A_STAGE)
      yield `TaskSetManager: Starting ${name(index)} (${host(index)}, executor ${index % EXECUTORS}, partition ${index}, PROCESS_LOCAL, 9711 bytes)`;
    if (index < EXECUTORS)
      yield `BlockManagerInfo: Added broadcast_${job}_piece0 in memory on ${host(index)}:41234 (size: 3.2 KiB, free: 3.4 GiB)`;
  }
  yield `TaskSchedulerImpl: Removed TaskSet ${job}.0, whose tasks have all completed, from pool`;
  yield `DAGScheduler: ${stage} (${SITE}) finished in 0.800 s`;
  yield `DAGScheduler: Job ${job} finished: ${SITE}, took 0.810 s`;
}

function headAt(second: number): string {
  const time = new Date(START_TIME + 1000 * second).toISOString();
  return `${time.slice(2, 10).replaceAll("-", "/")} ${time.slice(11, 19)} INFO `;
}

/** The driver log of a healthy application that runs a job a second, of about that many bytes. */
export function* driverLog(bytes: number): Generator<string> {
  const jobs = Math.ceil(bytes / [...jobLines(100)].map((line) => headAt(0) + line).join("\n").length);
  yield `${headAt(0)}SparkContext: Running Spark version 3.5.5`;
  for (let job = 0; job < jobs; job++) {
    const head = headAt(job);
    for (const line of jobLines(job)) yield head + line;
  }
  yield `${headAt(jobs)}SparkContext: Successfully stopped SparkContext`;
}
