import { expect, test } from "vitest";
import { drive, NOTHING, names } from "./drive.js";

const shared = { id: 0, partitions: 2 };
const reader = (id) => ({ id, partitions: 1, parents: [0] });

test("the oldest job is served first", () => {
  const { submit, offer } = drive();
  submit(9, { id: 5, partitions: 2 });
  submit(1, { id: 0, partitions: 2 });
  expect(names(offer("a", 3))).toEqual(["5.0:0", "5.0:1", "0.0:0"]);
});

test("two jobs run a shared stage once", () => {
  const { scheduler, submit, finish } = drive();
  submit(0, shared, reader(1));
  submit(1, shared, reader(2));
  expect(names(finish())).toEqual(["0.0:0", "0.0:1", "1.0:0", "2.0:0"]);
  expect(scheduler.retained()).toEqual(NOTHING);
});

test("kept outputs serve a later job until they are released", () => {
  const { scheduler, send, submit, finish } = drive();
  submit(0, { ...shared, keepOutputs: true }, reader(1));
  finish();
  submit(1, shared, reader(2));
  expect(names(finish())).toEqual(["2.0:0"]);
  expect(scheduler.outputLocation(0, 1)).toBe("a");
  send({ type: "outputsReleased", stage: 0 });
  expect(scheduler.retained()).toEqual(NOTHING);
});

test("a stage cannot be shared in another shape, nor can a result stage or a job id", () => {
  const { submit } = drive();
  submit(0, shared, reader(1));
  expect(() => submit(1, { id: 0, partitions: 3 }, reader(2))).toThrow("other partitions or parents");
  expect(() => submit(1, shared, reader(1))).toThrow("a result stage cannot be shared");
  expect(() => submit(0, shared, reader(2))).toThrow("job 0 is already active");
});

test("cancelling kills only what no other job needs", () => {
  const { scheduler, send, submit, offer, end, outcomes, killed } = drive();
  submit(0, shared, reader(1));
  submit(1, shared, reader(2));
  const running = offer("a");
  send({ type: "jobCancelled", job: 0 });
  expect([...outcomes]).toEqual([[0, { kind: "cancelled" }]]);
  expect(killed).toEqual([]);

  send({ type: "jobCancelled", job: 1 });
  expect(names(killed).sort()).toEqual(names(running));
  expect(end(running)).toEqual([]);
  expect(scheduler.retained()).toEqual(NOTHING);
});
