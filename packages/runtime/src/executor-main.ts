// The executor process. Its one argument is the interval between heartbeats.
import { once } from "node:events";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { loadVariant } from "@stagelab/variants";
import { recordCrash, recordStart } from "./black-box.js";
import type { Job } from "./job.js";
import { packError } from "./packed-error.js";
import { planJob, shapeOf } from "./plan.js";
import {
  BATCH_END,
  type Batch,
  type BatchReport,
  type ExecutorMessage,
  type HeartbeatData,
  IN_EXECUTOR,
  NEXT_TASK,
  type Setup,
  type TaskProblem,
} from "./protocol.js";
import { TaskRunner } from "./task-runner.js";
import { ValueWriter } from "./value-codec.js";

const claims = new Int32Array(new SharedArrayBuffer(8));
const send = process.send?.bind(process) as (message: ExecutorMessage) => void;
// Libraries that a task uses must not take the driver for a parent of their own.
delete process.send;

async function importJob(path: string): Promise<Partial<Job<unknown, unknown>> | undefined> {
  if (!/\.[cm]?ts$/.test(path)) return (await import(pathToFileURL(path).href)).default;
  const { createJiti } = await import("jiti");
  return createJiti(path, { fsCache: false }).import(path, { default: true });
}

async function load(setup: Setup): Promise<TaskRunner> {
  const { pipe } = await loadVariant(setup.variant);
  const job = await importJob(setup.module);
  if (typeof job?.build !== "function")
    throw new Error("its default export is not a job; add `export default job`");
  const plan = planJob(job.build(setup.params));
  if (shapeOf(plan) !== setup.shape)
    throw new Error("its default export built other stages than the driver's job");
  return new TaskRunner(setup, plan, pipe);
}

/** Stops at the first problem, so that the driver hears of it at once. */
async function runBatch(runner: TaskRunner, { tasks, locations }: Batch): Promise<BatchReport> {
  const startedAt = performance.now();
  for (const [stage, holders] of locations) runner.locations.set(stage, holders);
  const first = Atomics.load(claims, BATCH_END);
  const end = first + tasks.length / 3;
  Atomics.store(claims, BATCH_END, end);
  const results = new ValueWriter();
  let problem: TaskProblem | undefined;
  let task = first;
  // A claim fails if the heartbeat thread has taken the rest of the batch back.
  for (
    let at = 0;
    task < end && Atomics.compareExchange(claims, NEXT_TASK, task, task + 1) === task;
    task++
  ) {
    recordStart(task);
    const outcome = runner.run(tasks[at++] as number, tasks[at++] as number, tasks[at++] as number, results);
    problem = outcome instanceof Promise ? await outcome : outcome;
    if (problem) break;
  }
  Atomics.store(claims, NEXT_TASK, end);
  const ms = performance.now() - startedAt;
  return { type: "report", succeeded: task - first, results: results.bytes, problem, ms };
}

/** Output to a pipe is queued, and the job's end kills this process. */
async function flushOutput(): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.writableLength > 0) await new Promise((written) => stream.write("", written));
  }
}

/** Only the wait for a message keeps the process alive, so work that can never go on ends in `beforeExit`. */
async function receive<Message>(): Promise<Message> {
  process.channel?.ref();
  const [message] = await once(process, "message");
  process.channel?.unref();
  return message;
}

async function serve(): Promise<void> {
  const runner = await load(await receive<Setup>()).catch((error) => {
    send({ type: "notLoaded", error: packError(error) });
  });
  if (runner) send({ type: "ready" });
  for (;;) {
    const batch = await receive<Batch>();
    const report = await runBatch(runner as TaskRunner, batch);
    await flushOutput();
    send(report);
  }
}

/** An error that no task caught ends the executor, as it does in Spark. */
function crash(error: unknown): never {
  try {
    recordCrash(error);
  } finally {
    process.exit(1);
  }
}

Object.assign(globalThis, { [IN_EXECUTOR]: true });
process.on("uncaughtException", crash);
process.on("beforeExit", () => crash(new Error("it was waiting for a promise that nothing could settle")));
const workerData: HeartbeatData = { claims, intervalMs: Number(process.argv[2]) };
new Worker(createRequire(import.meta.url).resolve("#executor-heartbeat"), {
  workerData,
  execArgv: [],
}).unref();
serve().catch(crash);
