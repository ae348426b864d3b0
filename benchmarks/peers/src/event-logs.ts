const EXECUTORS = 200;
const START_TIME = 1_800_000_000_000;
const METRICS = [
  "executorDeserializeTime",
  "executorDeserializeCpuTime",
  "executorRunTime",
  "executorCpuTime",
  "resultSize",
  "jvmGCTime",
  "shuffle.write.bytesWritten",
  "shuffle.write.recordsWritten",
  "shuffle.write.writeTime",
];

const accumulables = (task: number): object[] =>
  METRICS.map((name, ID) => ({
    ID,
    Name: `internal.metrics.${name}`,
    Update: (task * 7919 + ID) % 100_000,
    Value: task * 1009 * (ID + 1),
    Internal: true,
    "Count Failed Values": true,
  }));

function taskInfo(task: number, index: number, finished: boolean): object {
  const launchTime = START_TIME + task;
  return {
    "Task ID": task,
    Index: index,
    Attempt: 0,
    "Launch Time": launchTime,
    "Executor ID": `${task % EXECUTORS}`,
    Host: `worker-${task % EXECUTORS}.example`,
    Locality: "PROCESS_LOCAL",
    Speculative: false,
    "Getting Result Time": 0,
    "Finish Time": finished ? launchTime + EXECUTORS : 0,
    Failed: false,
    Killed: false,
    Accumulables: finished ? accumulables(task) : [],
  };
}

function taskEnd(stage: number, task: number, index: number): object {
  const figure = (task * 7919) % 100_000;
  const figures = (...names: string[]): object => Object.fromEntries(names.map((name) => [name, figure]));
  return {
    Event: "SparkListenerTaskEnd",
    "Stage ID": stage,
    "Stage Attempt ID": 0,
    "Task Type": "ResultTask",
    "Task End Reason": { Reason: "Success" },
    "Task Info": taskInfo(task, index, true),
    "Task Metrics": {
      ...figures(
        "Executor Deserialize Time",
        "Executor Run Time",
        "Executor CPU Time",
        "Result Size",
        "JVM GC Time",
      ),
      "Shuffle Read Metrics": figures(
        "Remote Blocks Fetched",
        "Fetch Wait Time",
        "Remote Bytes Read",
        "Total Records Read",
      ),
      "Shuffle Write Metrics": figures(
        "Shuffle Bytes Written",
        "Shuffle Write Time",
        "Shuffle Records Written",
      ),
      "Input Metrics": figures("Bytes Read", "Records Read"),
      "Output Metrics": figures("Bytes Written", "Records Written"),
      "Updated Blocks": [],
    },
  };
}

function taskStart(stage: number, task: number, index: number): object {
  return {
    Event: "SparkListenerTaskStart",
    "Stage ID": stage,
    "Stage Attempt ID": 0,
    "Task Info": taskInfo(task, index, false),
  };
}

const rddInfo = (id: number, partitions: number): object => ({
  "RDD ID": id,
  Name: "MapPartitionsRDD",
  Scope: JSON.stringify({ id: `${id}`, name: "map" }),
  Callsite: "map at Report.scala:41",
  "Parent IDs": [],
  "Storage Level": { "Use Disk": false, "Use Memory": false, Deserialized: false, Replication: 1 },
  "Number of Partitions": partitions,
  "Number of Cached Partitions": 0,
  "Memory Size": 0,
  "Disk Size": 0,
});

/** A job of one stage, with three RDDs. Every job of a log has as many tasks. */
function* jobEvents(job: number, tasks: number): Generator<object> {
  const first = job * tasks;
  const [submitted, completed] = [START_TIME + first, START_TIME + first + tasks + EXECUTORS];
  const stage = {
    "Stage ID": job,
    "Stage Attempt ID": 0,
    "Stage Name": "collect at Report.scala:42",
    "Number of Tasks": tasks,
    "RDD Info": [2, 1, 0].map((rdd) => rddInfo(3 * job + rdd, tasks)),
    "Parent IDs": [],
    Details: "org.apache.spark.rdd.RDD.collect(RDD.scala:944)\nReport$.main(Report.scala:42)",
  };
  yield {
    Event: "SparkListenerJobStart",
    "Job ID": job,
    "Submission Time": submitted,
    "Stage Infos": [{ ...stage, Accumulables: [] }],
    "Stage IDs": [job],
    Properties: {},
  };
  const running = { ...stage, "Submission Time": submitted };
  yield {
    Event: "SparkListenerStageSubmitted",
    "Stage Info": { ...running, Accumulables: [] },
    Properties: {},
  };
  for (let index = 0; index < tasks + EXECUTORS; index++) {
    if (index >= EXECUTORS) yield taskEnd(job, first + index - EXECUTORS, index - EXECUTORS);
    if (index < tasks) yield taskStart(job, first + index, index);
  }
  yield {
    Event: "SparkListenerStageCompleted",
    "Stage Info": { ...running, "Completion Time": completed, Accumulables: accumulables(first) },
  };
  yield {
    Event: "SparkListenerJobEnd",
    "Job ID": job,
    "Completion Time": completed,
    "Job Result": { Result: "JobSucceeded" },
  };
}

function* eventLog(jobs: number, tasks: number): Generator<string> {
  yield JSON.stringify({ Event: "SparkListenerLogStart", "Spark Version": "2.4.1" });
  yield JSON.stringify({ Event: "SparkListenerApplicationStart", Timestamp: START_TIME });
  for (let job = 0; job < jobs; job++) for (const event of jobEvents(job, tasks)) yield JSON.stringify(event);
  yield JSON.stringify({
    Event: "SparkListenerApplicationEnd",
    Timestamp: START_TIME + jobs * tasks + EXECUTORS,
  });
}

/** The event log of one healthy stage, of at least that many bytes. */
export const wideStageLog = (bytes: number): Iterable<string> =>
  eventLog(1, Math.ceil(bytes / JSON.stringify([taskStart(0, 1, 1), taskEnd(0, 1, 1)]).length));

/** The same for jobs of two tasks each. */
export const smallJobsLog = (bytes: number): Iterable<string> =>
  eventLog(Math.ceil(bytes / JSON.stringify([...jobEvents(1, 2)]).length), 2);
