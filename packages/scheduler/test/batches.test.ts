import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError, OfferBatch, TaskBatch } from "../src/index.js";
import { drive, NOTHING } from "./drive.js";

const EXECUTORS = ["a", "b"];
const rows = (batch) =>
  Array.from({ length: batch.size }, (_, row) => batch.task(row, EXECUTORS[batch.executor[row]]));
const withoutRevivals = (commands) => commands.filter(({ type }) => type !== "reviveOffers");

function offersOf(...cores) {
  const offers = new OfferBatch();
  for (const [executor, count] of cores.entries()) offers.add(executor, count);
  return offers;
}

function endsOf(tasks) {
  const batch = new TaskBatch(1);
  for (const { taskSet, copy } of tasks) batch.add(taskSet, copy);
  return batch;
}

const round = fc.record({
  cores: fc.tuple(fc.nat(40), fc.nat(40)),
  picks: fc.array(fc.nat(), { maxLength: 60, size: "max" }),
  fault: fc.constantFrom("none", "none", "none", "fail", "lose"),
});

test("a batch does what the same events do one by one", () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1, maxLength: 3 });
  const property = fc.property(
    sizes,
    fc.boolean(),
    fc.array(round, { maxLength: 14, size: "max" }),
    (sizes, prefers, rounds) => {
      const preferredLocations = prefers
        ? (p) => (p % 3 ? [{ host: "host-b", executor: "b" }] : [])
        : undefined;
      const stages = sizes.map((partitions, id) => ({
        id,
        partitions,
        parents: id ? [id - 1] : [],
        preferredLocations,
      }));
      const single = drive({}, () => {});
      const batched = drive();
      const both = (event) => expect(batched.send(event)).toEqual(single.send(event));
      both({ type: "jobSubmitted", job: { id: 0, stages } });
      const running = [];
      for (const { cores, picks, fault } of rounds) {
        const launched = new TaskBatch(1);
        batched.scheduler.offer(offersOf(...cores), launched);
        expect(rows(launched)).toEqual([...single.offer("b", cores[1]), ...single.offer("a", cores[0])]);
        running.push(...rows(launched));
        if (fault === "fail" && running.length > 0)
          both({ type: "taskEnded", task: running.pop(), end: { kind: "failed" } });
        if (fault === "lose") {
          both({ type: "executorLost", executor: "a", reason: "preempted" });
          both({ type: "executorAdded", executor: "a", host: "host-a" });
        }
        // Some ends are reported twice.
        const ended = picks.flatMap((pick) =>
          running
            .splice(pick % (running.length || 1), 1)
            .flatMap((task) => (pick % 7 ? [task] : [task, task])),
        );
        expect(withoutRevivals(batched.scheduler.succeed(endsOf(ended)))).toEqual(
          withoutRevivals(single.end(ended)),
        );
        const state = ({ scheduler }) =>
          [...scheduler.stages()].map((stage) => [stage.missingCount, stage.running?.finishedCount]);
        expect(state(batched)).toEqual(state(single));
      }
    },
  );
  fc.assert(property, { seed: 11, numRuns: 150 });
});

test("idle cores stay in the offers, and only the first end of a task is accepted", () => {
  const { scheduler, submit } = drive();
  submit(0, { id: 0, partitions: 3 });
  const offers = offersOf(5, 2);
  const tasks = new TaskBatch();
  scheduler.offer(offers, tasks);
  expect([offers.size, offers.executor[0], offers.cores[0]]).toEqual([1, scheduler.executorNumber("a"), 4]);
  const ended = endsOf([0, 0, 2, 1].map((row) => rows(tasks)[row]));
  expect(scheduler.succeed(ended)).toEqual([{ type: "jobEnded", job: 0, outcome: { kind: "succeeded" } }]);
  expect([...ended.accepted.subarray(0, 4)]).toEqual([1, 0, 1, 1]);
  expect([ended.partition[2], ended.executor[2]]).toEqual([2, 0]);
  expect(scheduler.retained()).toEqual(NOTHING);
  offers.addFreedBy(tasks);
  expect([...offers.executor.subarray(0, offers.size)]).toEqual([0, 1, 1, 0]);
});

test("an offer that names no executor, or no count of cores, is refused", () => {
  expect(() => drive().scheduler.offer(offersOf(1, 1, 1), new TaskBatch())).toThrow(
    "no executor has the number 2",
  );
  expect(() => offersOf(Number.NaN)).toThrow(InputError);
});
