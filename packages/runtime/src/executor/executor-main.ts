// The executor process.
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { pipe as usualPipe } from "@stagelab/fix-pipe";
import type { Job, ResultStage } from "../api/job.js";
import { findBuild } from "../api/job-registry.js";
import { planJob, shapeOf } from "../api/plan.js";
import { takeChildrenForHelpers } from "../leftovers/children.js";
import { watchLeftovers } from "../leftovers/survey.js";
import { finishEverything, whenSettled } from "../leftovers/waits.js";
import { recordCrash } from "../protocol/black-box.js";
import {
  type Batch,
  type ExecutorMessage,
  FATAL_REPORT,
  FINISH,
  IN_EXECUTOR,
  type Setup,
  STOP,
} from "../protocol/messages.js";
import { packError } from "../protocol/packed-error.js";
import { executorDirectory } from "../shuffle/shuffle-file.js";
import { decode } from "../values/copy.js";
import { BatchRunner } from "./batch-runner.js";
import { ParamsChanged, ParamsGuard } from "./params-guard.js";
import { FetchError, TaskRunner } from "./task-runner.js";

const definedJobs: Job<never, unknown>[] = [];
const send = process.send?.bind(process) as (message: ExecutorMessage) => void;
// Libraries that a task uses must not take the driver for a parent of their own.
delete process.send;

async function load(setup: Setup): Promise<BatchRunner> {
  const { job, pipeOf } = setup;
  process.argv.push(...setup.args);
  const directory = executorDirectory(setup.scratch, setup.executor);
  Object.assign(process.report, { reportOnFatalError: true, directory, filename: FATAL_REPORT });
  const pipe = pipeOf ? (await (await import("@stagelab/variants")).loadVariant(pipeOf)).pipe : usualPipe;
  const isTypeScript = /\.[cm]?ts$/.test(job.path);
  if (isTypeScript) await (await import("jiti")).createJiti(job.path, { fsCache: false }).import(job.path);
  else await import(pathToFileURL(job.path).href);
  const build = findBuild(definedJobs, job, isTypeScript);
  const params = decode(setup.params);
  const plan = planJob(build(params as never) as ResultStage<unknown>);
  if (shapeOf(plan) !== setup.shape) throw new Error("its job built other stages there than in the driver");
  takeChildrenForHelpers();
  return new BatchRunner(new TaskRunner(setup, plan, pipe), new ParamsGuard(params));
}

/** Only the wait for a message keeps the process alive, so work that can never go on ends in `beforeExit`. */
async function receive<Message>(): Promise<Message> {
  process.channel?.ref();
  const [message] = await once(process, "message");
  process.channel?.unref();
  return message;
}

async function finish(): Promise<void> {
  process.off("beforeExit", stalled);
  await finishEverything();
  // Loggers flush at this event, and the driver's kill would give them none.
  process.emit("exit", 0);
  send({ type: "finished" });
}

/** The job has failed. A plain exit would look to the tasks' children like the end of their input, so all die at once. */
function stop(): void {
  try {
    process.emit("exit", 1);
  } finally {
    process.kill(-process.pid, "SIGKILL");
  }
}

async function runBatches(runner: BatchRunner): Promise<void> {
  send({ type: "ready" });
  let message = await receive<Batch | typeof FINISH>();
  while (message !== FINISH) {
    const report = await runner.run(message);
    send(report);
    let isIdle = true;
    if (!report.settled) {
      const onSettled = (): void => send({ type: "settled" });
      whenSettled(
        () => isIdle,
        () => runner.params.verify(),
        onSettled,
      ).catch(giveUp);
    }
    message = await receive<Batch | typeof FINISH>();
    isIdle = false;
  }
  await finish();
}

async function serve(): Promise<void> {
  const runner = await load(await receive<Setup>()).catch((error) => {
    send({ type: "notLoaded", error: packError(error) });
  });
  if (runner) await runBatches(runner).catch(giveUp);
  // The driver ends this process.
  await receive();
}

function giveUp(error: unknown): void {
  if (error instanceof ParamsChanged) send({ type: "paramsChanged", error: packError(error) });
  else crash(error);
}

/** An error that no task caught ends the executor, as it does in Spark. */
function crash(error: unknown, origin?: NodeJS.UncaughtExceptionOrigin): void {
  // Its task has failed with it, as one does that reads two inputs at once.
  if (error instanceof FetchError && error.taskHasEnded()) return;
  try {
    // While its task runs, it counts against that task and not the job.
    recordCrash(error, origin === "unhandledRejection" && !(error instanceof FetchError));
  } finally {
    process.exit(1);
  }
}

const stalled = (): void => crash(new Error("it was waiting for a promise that nothing could settle"));

Object.assign(globalThis, { [IN_EXECUTOR]: definedJobs });
process.on("uncaughtException", crash);
process.on("beforeExit", stalled);
process.on("message", (message) => message === STOP && stop());
watchLeftovers();
serve().catch(crash);
