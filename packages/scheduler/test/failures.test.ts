import { expect, test } from "vitest";
import { drive, names } from "./drive.js";

const MAP_THEN_RESULT = [
  { id: 0, partitions: 2 },
  { id: 1, partitions: 1, parents: [0] },
];

test("a task that fails too often aborts the job with its last error", () => {
  const { submit, offer, end, outcomes } = drive({ maxTaskFailures: 2 });
  submit(0, { id: 0, partitions: 1 });
  end(offer("a"), { kind: "failed", error: "first" });
  expect(outcomes.size).toBe(0);
  end(offer("a"), { kind: "failed", error: "second" });
  expect(outcomes.get(0)).toEqual({
    kind: "aborted",
    reason: "taskFailures",
    stage: 0,
    partition: 0,
    limit: 2,
    error: "second",
  });
});

test("a crash counts only against the tasks that had started", () => {
  const { send, submit, offer, finish, outcomes } = drive({ maxTaskFailures: 1 });
  submit(0, { id: 0, partitions: 2 });
  send({ type: "executorLost", executor: "a", reason: "crash", neverStarted: offer("a") });
  expect(finish("b").length).toBe(2);
  expect(outcomes.get(0)).toEqual({ kind: "succeeded" });

  submit(1, { id: 1, partitions: 2 });
  send({ type: "executorLost", executor: "b", reason: "crash", neverStarted: offer("b").slice(0, 1) });
  expect(outcomes.get(1)).toMatchObject({ kind: "aborted", partition: 1 });
});

test.each([
  [false, ["0.0:1", "0.0:0", "1.0:0"]],
  [true, ["0.0:1", "1.0:0"]],
])("with shuffleService %s, a lost executor costs %j", (shuffleService, rerun) => {
  const { send, submit, offer, end, finish } = drive({ shuffleService });
  submit(0, ...MAP_THEN_RESULT);
  end(offer("a").slice(0, 1));
  send({ type: "executorLost", executor: "a", reason: "preempted" });
  expect(names(finish("b"))).toEqual(rerun);
});

test("a fetch failure reruns the lost output, but only when the timer has fired", () => {
  const { send, submit, offer, end, finish } = drive();
  submit(0, ...MAP_THEN_RESULT);
  end([...offer("a", 1), ...offer("b", 1)]);
  const failure = { kind: "fetchFailed", mapStage: 0, blamed: { partition: 1, executor: "b" } };
  expect(end(offer("a"), failure)).toEqual([
    { type: "setTimer", timer: 0, purpose: "resubmit", delayMs: 200 },
  ]);
  expect(offer("a")).toEqual([]);
  send({ type: "timerFired" });
  expect(names(finish())).toEqual(["0.1:1", "1.1:0"]);
});

test("an end that is reported twice counts once", () => {
  const { submit, offer, end, outcomes } = drive({ maxTaskFailures: 2 });
  submit(0, { id: 0, partitions: 1 });
  const [task] = offer("a");
  end([task, task], { kind: "failed" });
  expect(outcomes.size).toBe(0);
  expect(offer("a").length).toBe(1);
});

test("a task's end can offer its core, after its consequences, unless its executor is lost", () => {
  const { send, submit, offer, end } = drive();
  submit(0, ...MAP_THEN_RESULT);
  const [first, last] = offer("a");
  end([first]);
  const commands = send({ type: "taskEnded", task: last, end: { kind: "succeeded" }, offer: 1 });
  expect(commands).toMatchObject([
    { type: "reviveOffers" },
    { type: "launch", task: { stage: 1, executor: "a" } },
  ]);

  send({ type: "executorLost", executor: "a", reason: "crash" });
  expect(send({ type: "taskEnded", task: commands[1].task, end: { kind: "failed" }, offer: 1 })).toEqual([]);
});

test("events that make no sense are refused", () => {
  const { send, submit, offer, end } = drive();
  submit(0, ...MAP_THEN_RESULT);
  expect(() => offer("c")).toThrow("executor c is not registered");
  expect(() => send({ type: "executorAdded", executor: "a", host: "h" })).toThrow("already registered");
  const [first, second] = offer("a");
  expect(() => end([first], { kind: "fetchFailed", mapStage: 1 })).toThrow("not a parent of stage 0");
  end([second]);
  send({ type: "executorLost", executor: "a", reason: "crash" });
  expect(() => offer("a")).toThrow("executor a is lost");
  expect(() => drive({ maxTaskFailures: 0 })).toThrow("maxTaskFailures must be a whole number of 1 or more");
});
