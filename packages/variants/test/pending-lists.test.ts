import { fixTaskCopies } from "@stagelab/fix-task-copies";
import { Scheduler } from "@stagelab/scheduler";
import fc from "fast-check";
import { expect, test } from "vitest";
import { variants } from "../src/index.js";

const SEEDED = { seed: 13279, numRuns: 300 };
const SLOTS = 4;
const hostOf = (slot) => `host-${slot % 3}`;
const racks = new Map([
  ["host-0", "a"],
  ["host-1", "a"],
]);

const slot = fc.nat(SLOTS - 1);
const location = fc
  .tuple(slot, fc.boolean())
  .map(([at, pinned]) => ({ host: hostOf(at), executor: pinned ? `${at}` : undefined }));
const preferences = fc.array(fc.array(location, { maxLength: 3 }), {
  minLength: 1,
  maxLength: 25,
  size: "max",
});
const offer = fc.record({ op: fc.constant("offer"), slot, cores: fc.integer({ min: 1, max: 3 }) });
const end = (kind) => fc.record({ op: fc.constant("end"), kind: fc.constant(kind), pick: fc.nat() });
const lose = fc.record({ op: fc.constant("lose"), slot });
const script = (...steps) => fc.array(fc.oneof(...steps), { maxLength: 60, size: "max" });

/** Runs a map stage, keeping its own account of each task, and returns the launches in order. */
function launchesOf(variant, prefs, steps) {
  // Miscounted copies rerun finished tasks whatever the lists do, so that fault is taken out of both.
  const { scheduling } = fixTaskCopies(variants[variant]);
  const scheduler = new Scheduler(scheduling, {
    settings: { racks, maxTaskFailures: 1000 },
  });
  const executors = Array.from({ length: SLOTS }, (_, at) => `${at}`);
  const running = new Map();
  const outputs = new Map();
  const launches = [];

  const send = (event) => {
    for (const { type, task } of scheduler.handle(event)) {
      if (type !== "launch") continue;
      expect(running.has(task.partition), "launched a running task").toBe(false);
      expect(outputs.has(task.partition), "launched a finished task").toBe(false);
      running.set(task.partition, task);
      launches.push(`${task.partition} on ${task.executor}`);
    }
  };
  const actions = {
    offer({ slot, cores }) {
      const idle = prefs.length - running.size - outputs.size;
      const before = launches.length;
      send({ type: "offer", executor: executors[slot], cores });
      expect(launches.length - before, "lost a task").toBe(Math.min(cores, idle));
    },
    end({ kind, pick }) {
      const task = [...running.values()][pick % running.size];
      if (!task) return;
      running.delete(task.partition);
      if (kind === "succeeded") outputs.set(task.partition, task);
      send({ type: "taskEnded", task, end: { kind } });
    },
    lose({ slot }) {
      const executor = executors[slot];
      for (const tasks of [running, outputs]) {
        for (const [partition, task] of tasks) if (task.executor === executor) tasks.delete(partition);
      }
      send({ type: "executorLost", executor, reason: "crash" });
      executors[slot] = `${executor}+`;
      send({ type: "executorAdded", executor: executors[slot], host: hostOf(slot) });
    },
  };

  for (const [at, executor] of executors.entries())
    send({ type: "executorAdded", executor, host: hostOf(at) });
  const stages = [
    { id: 0, partitions: prefs.length, preferredLocations: (partition) => prefs[partition] },
    { id: 1, partitions: 1, parents: [0] },
  ];
  send({ type: "jobSubmitted", job: { id: 0, stages } });
  for (const step of [...steps, { op: "offer", slot: 0, cores: prefs.length }]) {
    if (outputs.size < prefs.length) actions[step.op](step);
  }
  return launches;
}

test("with nothing retried, the scanning lists and the stacks launch in the same order", () => {
  fc.assert(
    fc.property(preferences, script(offer, end("succeeded")), (prefs, steps) => {
      const scanned = launchesOf("baseline", prefs, steps);
      expect(scanned).toHaveLength(prefs.length);
      expect(launchesOf("fix-pending-tasks", prefs, steps)).toEqual(scanned);
    }),
    SEEDED,
  );
});

test.each(["baseline", "fix-pending-tasks"])(
  "under retries and losses, %s loses no task and launches none that is running or finished",
  (variant) => {
    let relaunches = 0;
    fc.assert(
      fc.property(
        preferences,
        script(offer, offer, end("succeeded"), end("failed"), lose),
        (prefs, steps) => {
          relaunches += launchesOf(variant, prefs, steps).length - prefs.length;
        },
      ),
      SEEDED,
    );
    expect(relaunches).toBeGreaterThan(SEEDED.numRuns);
  },
);

test("a retried task goes to the top of a stack, where the scan leaves it at its old place", () => {
  const [first, second] = [{ host: hostOf(0) }, { host: hostOf(1) }];
  const prefs = [[first], [first, second]];
  const steps = [
    { op: "offer", slot: 1, cores: 1 },
    { op: "end", kind: "failed", pick: 0 },
  ];
  expect(launchesOf("baseline", prefs, steps)).toEqual(["1 on 1", "0 on 0", "1 on 0"]);
  expect(launchesOf("fix-pending-tasks", prefs, steps)).toEqual(["1 on 1", "1 on 0", "0 on 0"]);
});
