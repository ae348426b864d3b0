import { expect, test } from "vitest";
import { InputError, Scheduler } from "../src/index.js";
import { drive, NOTHING } from "./drive.js";

const job = (stage) => ({
  type: "jobSubmitted",
  job: { id: 1, stages: [{ id: 9, partitions: 1, ...stage }] },
});
const blaming = (blamed) => ({ kind: "fetchFailed", mapStage: 0, blamed });

test.each([
  [() => ({ type: "taskFinished" }), '"taskFinished" is not a type of event'],
  [() => undefined, "undefined is not a type of event"],
  [
    (task) => ({ type: "taskEnded", task, end: { kind: "error" } }),
    'one of succeeded, failed, killed, fetchFailed, not "error"',
  ],
  [(task) => ({ type: "taskEnded", task }), "end.kind must be"],
  [
    (task) => ({ type: "taskEnded", task, end: { kind: "succeeded", checksum: "f3" } }),
    "end.checksum must be",
  ],
  [
    (task) => ({ type: "taskEnded", task, end: { kind: "succeeded" }, offer: -1 }),
    "offer must be a whole number",
  ],
  [
    (task) => ({ type: "taskEnded", task, end: blaming({ partition: 5, executor: "a" }) }),
    "stage 0 has no partition 5",
  ],
  [
    ({ stage, partition }) => ({ type: "taskEnded", task: { stage, partition }, end: { kind: "succeeded" } }),
    "its launch command",
  ],
  [
    () => ({ type: "offer", executor: "a", cores: Number.NaN }),
    "cores must be a whole number of 0 or more, not NaN",
  ],
  [() => ({ type: "offer", executor: "a" }), "cores must be"],
  [() => ({ type: "executorAdded", executor: 3, host: "h" }), "executor must be a string"],
  [() => ({ type: "executorLost", executor: "a", reason: "gone" }), "one of crash, preempted, worker"],
  [() => ({ type: "jobCancelled", job: "0" }), "job must be a whole number"],
  [() => job({ parent: [0] }), "a stage has no field parent"],
  [() => job({ preferredLocations: [] }), "preferredLocations must be a function"],
  [() => ({ type: "queueHeld", queue: "events", held: true }), "one of dag, results"],
  [() => ({ type: "timerFired" }), "no timer is armed"],
  [() => ({ type: "clockAdvanced", now: -1 }), "cannot go back"],
])("bad event %# is refused, and changes nothing", (event, message) => {
  const { scheduler, send, submit, offer, end, outcomes } = drive();
  submit(0, { id: 0, partitions: 1 }, { id: 1, partitions: 1, parents: [0] });
  end(offer("a"));
  const [task] = offer("a");
  expect(() => send(event(task))).toThrow(InputError);
  expect(() => send(event(task))).toThrow(message);
  end([task]);
  expect(outcomes.get(0)).toEqual({ kind: "succeeded" });
  expect(scheduler.retained()).toEqual(NOTHING);
});

test.each([
  [{ maxFailures: 2 }, "maxFailures is not a setting. The settings are maxTaskFailures,"],
  [{ shuffleService: "false" }, "shuffleService must be true or false"],
  [{ racks: { h: "r" } }, "racks must be a Map"],
  [{ localityWaitMs: "3s" }, "localityWaitMs must be a whole number"],
  [{ speculationQuantile: 75 }, "speculationQuantile must be a number from 0 to 1"],
])("the settings %j are refused", (settings, message) => {
  expect(() => drive(settings)).toThrow(message);
});

test("a variant in place of its policies, or a setting in place of an option, is refused", () => {
  expect(() => new Scheduler({ scheduling: {} })).toThrow("the `scheduling` of a variant");
  expect(() => new Scheduler({ pendingList() {}, preMarking() {} }, { maxTaskFailures: 2 })).toThrow(
    "maxTaskFailures is not an option",
  );
});
