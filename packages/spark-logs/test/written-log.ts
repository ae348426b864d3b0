import { Readable } from "node:stream";
import { diagnose } from "../src/index.js";

const EPOCH = Date.UTC(2027, 0, 1);

export const diagnoseText = (text, options) => diagnose(Readable.from([Buffer.from(text)]), options);

/** Writes one run twice, as an event log and as a driver log, for what is hard to make real Spark do. */
export class WrittenLog {
  events = [];
  driver = [];
  now = EPOCH;
  nextTask = 0;
  stages = new Map();

  constructor({ version = "3.5.1", settings = {}, executors = ["1", "2"], cores = 1 } = {}) {
    this.event("LogStart", { "Spark Version": version });
    this.event("EnvironmentUpdate", { "Spark Properties": settings });
    this.event("ApplicationStart", { Timestamp: this.now });
    this.line("SparkContext", `Running Spark version ${version}`);
    for (const id of executors) this.addExecutor(id, cores);
  }

  text(source) {
    return `${this[source].join("\n")}\n`;
  }

  diagnose(source, options) {
    return diagnoseText(this.text(source), options);
  }

  event(name, fields) {
    this.events.push(JSON.stringify({ Event: `SparkListener${name}`, ...fields }));
  }

  line(logger, message) {
    const time = new Date(this.now).toISOString().slice(2, 19).replaceAll("-", "/").replace("T", " ");
    this.driver.push(`${time} INFO ${logger}: ${message}`);
  }

  wait(seconds) {
    this.now += seconds * 1000;
  }

  addExecutor(id, cores = 1, profile = 0) {
    const info = { Host: `host-${id}`, "Total Cores": cores, "Resource Profile Id": profile };
    this.event("ExecutorAdded", { Timestamp: this.now, "Executor ID": id, "Executor Info": info });
    this.line(
      "YarnDriverEndpoint",
      `Registered executor NettyRpcEndpointRef(spark-client://Executor) (host-${id}:1) with ID ${id},  ResourceProfileId ${profile}`,
    );
  }

  removeExecutor(id) {
    this.event("ExecutorRemoved", { Timestamp: this.now, "Executor ID": id, "Removed Reason": "gone" });
    this.line("YarnScheduler", `Lost executor ${id} on host-${id}: gone`);
    this.line("DAGScheduler", `Shuffle files lost for executor: ${id} (epoch 1)`);
  }

  /** A chain of stages of those sizes. */
  startJob(job, sizes, extra = {}) {
    const first = this.stages.size;
    const infos = sizes.map((tasks, position) => {
      const kind = position === sizes.length - 1 ? "Result" : "ShuffleMap";
      const info = {
        "Stage ID": first + position,
        "Number of Tasks": tasks,
        "Parent IDs": position ? [first + position - 1] : [],
        ...extra,
      };
      this.stages.set(first + position, {
        kind,
        info,
        name: `${kind}Stage ${first + position} (run at Secret.scala:1)`,
        attempts: 0,
      });
      return info;
    });
    this.event("JobStart", { "Job ID": job, "Submission Time": this.now, "Stage Infos": infos });
    this.line(
      "DAGScheduler",
      `Got job ${job} (run at Secret.scala:1) with ${sizes.at(-1)} output partitions`,
    );
    this.line("DAGScheduler", `Final stage: ${this.stages.get(this.stages.size - 1).name}`);
  }

  endJob(job, failure) {
    const result = failure
      ? { Result: "JobFailed", Exception: { Message: failure } }
      : { Result: "JobSucceeded" };
    this.event("JobEnd", { "Job ID": job, "Completion Time": this.now, "Job Result": result });
    this.line(
      "DAGScheduler",
      `Job ${job} ${failure ? "failed" : "finished"}: run at Secret.scala:1, took 1 s`,
    );
  }

  submit(id, partitions) {
    const stage = this.stages.get(id);
    const all = partitions ?? Array.from({ length: stage.info["Number of Tasks"] }, (_, index) => index);
    const attempt = { id, stage, number: stage.attempts++, partitions: all, finished: 0, copies: new Map() };
    attempt.info = { ...stage.info, "Stage Attempt ID": attempt.number, "Number of Tasks": all.length };
    this.event("StageSubmitted", { "Stage Info": { ...attempt.info, "Submission Time": this.now } });
    this.line("DAGScheduler", `Submitting ${all.length} missing tasks from ${stage.name}`);
    this.line("YarnScheduler", `Adding task set ${id}.${attempt.number} with ${all.length} tasks`);
    return attempt;
  }

  endStage({ info, stage }, failure) {
    this.event("StageCompleted", {
      "Stage Info": { ...info, "Completion Time": this.now, "Failure Reason": failure },
    });
    this.line(
      "DAGScheduler",
      `${stage.name} ${failure ? `failed in 1 s due to ${failure}` : "finished in 1 s"}`,
    );
  }

  cancel(job, attempt) {
    this.endStage(attempt, `Job ${job} cancelled`);
    this.endJob(job, `Job ${job} cancelled`);
  }

  stop() {
    this.event("ApplicationEnd", { Timestamp: this.now });
    this.line("SparkContext", "Successfully stopped SparkContext");
  }

  launch(attempt, index, executor) {
    const copy = attempt.copies.get(index) ?? 0;
    attempt.copies.set(index, copy + 1);
    const id = this.nextTask++;
    const info = {
      "Task ID": id,
      Index: index,
      Attempt: copy,
      "Launch Time": this.now,
      "Executor ID": executor,
      Host: `host-${executor}`,
      Locality: "ANY",
      Speculative: false,
      "Getting Result Time": 0,
      "Finish Time": 0,
      Failed: false,
    };
    const name = `task ${index}.${copy} in stage ${attempt.id}.${attempt.number} (TID ${id})`;
    this.event("TaskStart", {
      "Stage ID": attempt.id,
      "Stage Attempt ID": attempt.number,
      "Task Info": info,
    });
    this.line(
      "TaskSetManager",
      `Starting ${name} (host-${executor}, executor ${executor}, partition ${attempt.partitions[index]}, ANY, 1 bytes)`,
    );
    return { attempt, info, name, executor };
  }

  end({ attempt, info }, reason) {
    this.event("TaskEnd", {
      "Stage ID": attempt.id,
      "Stage Attempt ID": attempt.number,
      "Task Type": `${attempt.stage.kind}Task`,
      "Task End Reason": reason,
      "Task Info": { ...info, "Finish Time": this.now },
    });
  }

  succeed(task) {
    const { attempt, info, name, executor } = task;
    const count = `${++attempt.finished}/${attempt.partitions.length}`;
    this.end(task, { Reason: "Success" });
    this.line(
      "TaskSetManager",
      `Finished ${name} in ${this.now - info["Launch Time"]} ms on host-${executor} (executor ${executor}) (${count})`,
    );
  }

  lose(task, reason, text) {
    this.end(task, reason);
    this.line(
      "TaskSetManager",
      `Lost ${task.name} (host-${task.executor} executor ${task.executor}): ${text}`,
    );
  }

  fail(task, className, message) {
    this.lose(
      task,
      { Reason: "ExceptionFailure", "Class Name": className, Description: message },
      `${className}: ${message}`,
    );
  }

  fetchFail(task, blamed) {
    const address = { "Executor ID": blamed, Host: `host-${blamed}` };
    const text = `FetchFailed(BlockManagerId(${blamed}, host-${blamed}, 1, None), shuffleId=0, mapId=0, reduceId=0, message=`;
    this.lose(task, { Reason: "FetchFailed", "Block Manager Address": address, "Map ID": 0 }, text);
    this.endStage(task.attempt, "org.apache.spark.shuffle.FetchFailedException: refused");
    this.line("DAGScheduler", "Resubmitting failed stages");
  }

  run(attempt, index, executor) {
    this.succeed(this.launch(attempt, index, executor));
  }

  /** Submits the stage and runs all of it. */
  runStage(id, executor, partitions) {
    const attempt = this.submit(id, partitions);
    for (const index of attempt.partitions.keys()) this.run(attempt, index, executor);
    this.endStage(attempt);
  }
}

/**
 * The reported incident at any size. `placed` lists the tasks that finish before the fetch failure, in order, each
 * as [partition, executor]. Executor 2's outputs are lost, and the retry runs all but those.
 */
export function incident(size, placed, options = {}) {
  const log = new WrittenLog({ version: "2.4.1", executors: ["1", "2", "3"], ...options });
  log.startJob(0, [1, size, 1]);
  log.runStage(0, "2");
  const first = log.submit(1);
  for (const [partition, executor] of placed) log.run(first, partition, executor);
  const holders = new Map(placed);
  const missing = first.partitions.filter((partition) => (holders.get(partition) ?? "2") === "2");
  const stranded = missing.filter((partition) => holders.has(partition));
  log.fetchFail(
    log.launch(
      first,
      missing.find((partition) => !holders.has(partition)),
      "1",
    ),
    "2",
  );
  log.line("DAGScheduler", "Shuffle files lost for executor: 2 (epoch 1)");
  log.runStage(0, "1", [0]);
  const retry = log.submit(1, missing);
  retry.finished = stranded.length;
  for (const [index, partition] of missing.entries()) if (!holders.has(partition)) log.run(retry, index, "3");
  log.line("YarnScheduler", "Removed TaskSet 1.1, whose tasks have all completed, from pool");
  return { log, retry, stranded };
}
