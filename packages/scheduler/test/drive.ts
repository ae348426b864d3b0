// By path, since that package depends on this one.
import { patched } from "../../variants/src/index.js";
import { Scheduler } from "../src/index.js";

export const NOTHING = { jobs: 0, stages: 0, shuffles: 0, taskSets: 0, messages: 0 };
export const names = (tasks) =>
  tasks.map(({ stage, attempt, partition }) => `${stage}.${attempt}:${partition}`);

/** Executors `a` and `b` on hosts of their own. */
export function drive(settings = {}, observer = undefined) {
  const scheduler = new Scheduler(patched.scheduling, { settings, observer });
  const outcomes = new Map();
  const killed = [];
  const send = (event) => {
    const commands = scheduler.handle(event);
    for (const command of commands) {
      if (command.type === "jobEnded") outcomes.set(command.job, command.outcome);
      if (command.type === "kill") killed.push(command.task);
    }
    return commands;
  };
  const offer = (executor, cores = 1000) =>
    send({ type: "offer", executor, cores }).flatMap(({ task }) => task ?? []);
  const end = (tasks, how = { kind: "succeeded" }) =>
    tasks.flatMap((task) => send({ type: "taskEnded", task, end: how }));
  const submit = (id, ...stages) => send({ type: "jobSubmitted", job: { id, stages } });
  const finish = (executor = "a") => {
    const launched = [];
    for (let tasks = offer(executor); tasks.length > 0; tasks = offer(executor)) {
      launched.push(...tasks);
      end(tasks);
    }
    return launched;
  };
  for (const executor of ["a", "b"]) send({ type: "executorAdded", executor, host: `host-${executor}` });
  return { scheduler, outcomes, killed, send, offer, end, submit, finish };
}
