import { expect, test } from "vitest";
import { patched } from "../../variants/src/index.js";
import { InputError, OfferBatch, Scheduler, TaskBatch } from "../src/index.js";

function started(stages) {
  const scheduler = new Scheduler(patched.scheduling);
  for (const executor of ["a", "b"]) scheduler.handle({ type: "executorAdded", executor, host: executor });
  scheduler.handle({ type: "jobSubmitted", job: { id: 0, stages } });
  const launch = (event) =>
    scheduler.handle(event).flatMap(({ type, task }) => (type === "launch" ? task : []));
  return { scheduler, launch };
}
const round = (a, b) => ({
  type: "offerRound",
  offers: [
    { executor: "a", cores: a },
    { executor: "b", cores: b },
  ],
});
const places = (tasks) => tasks.map(({ partition, executor }) => `${partition}${executor}`).join(" ");
const TWO_STAGES = [
  { id: 0, partitions: 2 },
  { id: 1, partitions: 1, parents: [0] },
];

test("a round takes one core from each executor in turn", () => {
  expect(places(started([{ id: 0, partitions: 4 }]).launch(round(3, Infinity)))).toBe("0a 1b 2a 3b");
});

test("a barrier stage waits for a round with a core for each task, and leaves the cores to a later stage", () => {
  const { launch } = started([
    { id: 0, partitions: 3, barrier: true },
    { id: 1, partitions: 1 },
    { id: 2, partitions: 1, parents: [0, 1] },
  ]);
  expect(launch(round(1, 1))).toMatchObject([{ stage: 1 }]);
  expect(places(launch(round(2, 1)))).toBe("0a 1b 2a");
});

test("a batch of offers is one round for a barrier stage, and keeps the cores that it cannot use", () => {
  const { scheduler } = started([{ id: 0, partitions: 3, barrier: true }]);
  const [offers, launched] = [new OfferBatch(), new TaskBatch()];
  offers.add(0, 2);
  scheduler.offer(offers, launched);
  expect([launched.size, offers.size]).toEqual([0, 1]);
  offers.add(1, 1);
  scheduler.offer(offers, launched);
  expect([launched.size, offers.size]).toEqual([3, 0]);
});

test("a round that names a lost executor is refused, and launches nothing", () => {
  const { scheduler, launch } = started(TWO_STAGES);
  scheduler.handle({ type: "executorLost", executor: "a", reason: "crash" });
  expect(() => launch(round(1, 1))).toThrow(InputError);
  expect(launch({ type: "offer", executor: "b", cores: 2 })).toHaveLength(2);
});

test("a decommissioning executor gets no task, and its migrated output outlives it", () => {
  const { scheduler, launch } = started(TWO_STAGES);
  const [task] = launch({ type: "offer", executor: "a", cores: 1 });
  scheduler.handle({ type: "executorDecommissioning", executor: "a" });
  expect(launch({ type: "taskEnded", task, end: { kind: "succeeded" }, offer: 1 })).toEqual([]);
  scheduler.handle({ type: "filesMigrated", executor: "a", to: "b", tasks: [task] });
  scheduler.handle({ type: "executorLost", executor: "a", reason: "decommissioned" });
  expect(scheduler.outputLocation(0, 0)).toBe("b");
  expect(places(launch({ type: "offer", executor: "b", cores: 2 }))).toBe("1b");
});
