const EXECUTORS = 200;
const START_TIME = 1_800_000_000_000;
const WRITE_CHARACTERS = 2 ** 18;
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

function taskInfo(task: number, finished: boolean): object {
  const launchTime = START_TIME + task;
  return {
    "Task ID": task,
    Index: task,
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
    Accumulables: (finished ? METRICS : []).map((name, ID) => ({
      ID,
      Name: `internal.metrics.${name}`,
      Update: (task * 7919 + ID) % 100_000,
      Value: task * 1009 * (ID + 1),
      Internal: true,
      "Count Failed Values": true,
    })),
  };
}

function taskEnd(task: number): object {
  const figure = (task * 7919) % 100_000;
  const figures = (...names: string[]): object => Object.fromEntries(names.map((name) => [name, figure]));
  return {
    Event: "SparkListenerTaskEnd",
    "Stage ID": 0,
    "Stage Attempt ID": 0,
    "Task Type": "ResultTask",
    "Task End Reason": { Reason: "Success" },
    "Task Info": taskInfo(task, true),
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

function taskStart(task: number): object {
  return {
    Event: "SparkListenerTaskStart",
    "Stage ID": 0,
    "Stage Attempt ID": 0,
    "Task Info": taskInfo(task, false),
  };
}

function* events(tasks: number): Generator<object> {
  const stage = {
    "Stage ID": 0,
    "Stage Attempt ID": 0,
    "Number of Tasks": tasks,
    "Submission Time": START_TIME,
  };
  const endTime = START_TIME + tasks + EXECUTORS;
  yield { Event: "SparkListenerLogStart", "Spark Version": "2.4.1" };
  yield { Event: "SparkListenerApplicationStart", Timestamp: START_TIME };
  yield {
    Event: "SparkListenerJobStart",
    "Job ID": 0,
    "Submission Time": START_TIME,
    "Stage Infos": [stage],
  };
  yield { Event: "SparkListenerStageSubmitted", "Stage Info": stage };
  for (let task = 0; task < tasks + EXECUTORS; task++) {
    if (task >= EXECUTORS) yield taskEnd(task - EXECUTORS);
    if (task < tasks) yield taskStart(task);
  }
  yield { Event: "SparkListenerStageCompleted", "Stage Info": { ...stage, "Completion Time": endTime } };
  yield {
    Event: "SparkListenerJobEnd",
    "Job ID": 0,
    "Completion Time": endTime,
    "Job Result": { Result: "JobSucceeded" },
  };
  yield { Event: "SparkListenerApplicationEnd", Timestamp: endTime };
}

/** Writes the event log of one healthy stage, of at least that many bytes. Returns its number of lines. */
export function writeEventLog(write: (text: string) => void, bytes: number): number {
  const tasks = Math.ceil(bytes / JSON.stringify([taskStart(1), taskEnd(1)]).length);

  let lines = 0;
  let text = "";
  for (const event of events(tasks)) {
    text += `${JSON.stringify(event)}\n`;
    lines++;
    if (text.length < WRITE_CHARACTERS) continue;
    write(text);
    text = "";
  }
  write(text);

  return lines;
}
