// A JavaScript caller has no type checks, and without these the scheduler would treat a misspelt kind as another.
import { checkRange, InputError } from "./errors.js";
import type { JobSpec, SchedulerEvent, Task, TaskEnd } from "./events.js";

const quoted = (value: unknown): string => (typeof value === "string" ? `"${value}"` : String(value));

function check(holds: boolean, name: string, needed: string, value: unknown): void {
  if (!holds) throw new InputError(`${name} must be ${needed}, not ${quoted(value)}`);
}

function checkChoice(name: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value)) check(false, name, `one of ${choices.join(", ")}`, value);
}

const checkName = (name: string, value: string): void =>
  check(typeof value === "string", name, "a string", value);

const checkId = (name: string, value: number): void =>
  check(Number.isSafeInteger(value) && value >= 0, name, "a whole number of 0 or more", value);

function checkCores(name: string, cores: number): void {
  if (cores !== Number.POSITIVE_INFINITY) checkId(name, cores);
}

function checkTask(task: Task): void {
  const isTask =
    Number.isInteger(task?.taskSet) && Number.isInteger(task.copy) && typeof task.executor === "string";
  if (!isTask) throw new InputError("a task must be the object that its launch command held");
}

const END_KINDS = ["succeeded", "failed", "killed", "fetchFailed"];

function checkEnd(end: TaskEnd): void {
  if (end?.kind !== "succeeded") checkChoice("end.kind", end?.kind, END_KINDS);
  else if (end.checksum !== undefined) checkRange("end.checksum", end.checksum, -(2 ** 31), 2 ** 32 - 1);
}

function checkFields(name: string, value: object, fields: readonly string[]): void {
  check(typeof value === "object" && value !== null, name, "an object", value);
  for (const field in value) {
    if (!fields.includes(field)) {
      throw new InputError(`${name} has no field ${field}. Its fields are ${fields.join(", ")}`);
    }
  }
}

const JOB_FIELDS = ["id", "stages", "mapStageOnly", "holdsResults"];
const STAGE_FIELDS = [
  "id",
  "partitions",
  "parents",
  "preferredLocations",
  "keepOutputs",
  "indeterminate",
  "barrier",
];

function checkJob(job: JobSpec): void {
  checkFields("a job", job, JOB_FIELDS);
  checkId("a job's id", job.id);
  check(Array.isArray(job.stages), "a job's stages", "an array", job.stages);
  for (const stage of job.stages) {
    checkFields("a stage", stage, STAGE_FIELDS);
    const { parents, preferredLocations: preferred } = stage;
    check(parents === undefined || Array.isArray(parents), "a stage's parents", "an array", parents);
    check(
      preferred === undefined || typeof preferred === "function",
      "preferredLocations",
      "a function",
      preferred,
    );
  }
}

/** Checks only the event's fields. Whether its executor or stage exists is checked by the code that handles it. */
export function checkEvent(event: SchedulerEvent): void {
  switch (event?.type) {
    case "taskEnded":
      checkTask(event.task);
      checkEnd(event.end);
      if (event.offer !== undefined) checkCores("offer", event.offer);
      break;
    case "offer":
      checkCores("cores", event.cores);
      break;
    case "offerRound":
      check(Array.isArray(event.offers), "offers", "an array", event.offers);
      for (const offer of event.offers) checkCores("cores", offer?.cores);
      break;
    case "filesMigrated":
      check(Array.isArray(event.tasks), "tasks", "an array", event.tasks);
      event.tasks.forEach(checkTask);
      break;
    case "jobSubmitted":
      checkJob(event.job);
      break;
    case "jobCancelled":
      checkId("job", event.job);
      break;
    case "executorAdded":
      checkName("executor", event.executor);
      checkName("host", event.host);
      break;
    case "executorLost": {
      const { reason, neverStarted = [] } = event;
      checkChoice("reason", reason, ["crash", "preempted", "worker", "decommissioned"]);
      check(Array.isArray(neverStarted), "neverStarted", "an array", neverStarted);
      neverStarted.forEach(checkTask);
      break;
    }
    case "workerRemoved":
      checkName("host", event.host);
      break;
    case "clockAdvanced":
      check(Number.isFinite(event.now), "now", "a number", event.now);
      break;
    case "outputsReleased":
      checkId("stage", event.stage);
      break;
    case "queueHeld":
      checkChoice("queue", event.queue, ["dag", "results"]);
      check(typeof event.held === "boolean", "held", "true or false", event.held);
      break;
    case "executorDecommissioning":
    case "timerFired":
      break;
    default:
      throw new InputError(
        `${quoted((event as { type?: unknown } | undefined)?.type)} is not a type of event`,
      );
  }
}
