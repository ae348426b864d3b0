import { baseline, patched } from "@stagelab/variants";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runCluster } from "../src/cluster/index.js";

const executor = (id, cores = 1) => ({ id, host: `host-${id}`, cores });
const chain = (...sizes) => ({
  id: 0,
  stages: sizes.map((partitions, id) => ({ id, partitions, parents: id === 0 ? [] : [id - 1] })),
});
const dies = (id, when, noticedAfterMs = 300) => ({
  kind: "executorDies",
  executor: id,
  when,
  noticedAfterMs,
});
const usual = {
  job: chain(8, 100, 4),
  executors: ["a", "b", "c", "d"].map((id) => executor(id)),
  seed: 1,
  taskMs: { min: 50, max: 150 },
};
const run = (plan, { scheduling } = patched) => runCluster(scheduling, { ...usual, ...plan });
const MIDWAY = { stage: 1, attempt: 0, succeeded: 42 };

test("time is the tasks' own, spread over the cores", () => {
  const { outcome, endMs } = run({
    job: chain(12, 1),
    executors: [executor("a", 3), executor("b")],
    taskMs: { min: 10, max: 10 },
  });
  expect({ kind: outcome.kind, endMs }).toEqual({ kind: "succeeded", endMs: 40 });
});

test("the seed decides the run", () => {
  const faults = [dies("b", MIDWAY)];
  expect(run({ faults })).toEqual(run({ faults }));
  expect(run({ faults, seed: 2 }).endMs).not.toBe(run({ faults }).endMs);
});

test("the partitions that the baseline strands are those that the fix runs twice", () => {
  const faults = [dies("b", MIDWAY)];
  const { outcome } = run({ faults }, baseline);
  const twice = [...run({ faults }).successes.get(1).entries()].filter(([, count]) => count > 1);
  expect(outcome.kind).toBe("hung");
  expect(outcome.hang.stuck).toHaveLength(1);
  const { stranded } = outcome.hang.stuck[0];
  expect(stranded.length).toBeGreaterThan(5);
  expect(twice.map(([partition]) => partition)).toEqual(expect.arrayContaining([...stranded]));
});

test("with a shuffle service, a dead executor's outputs are not made again", () => {
  const { outcome, successes } = run({ faults: [dies("b", MIDWAY)], settings: { shuffleService: true } });
  expect(outcome.kind).toBe("succeeded");
  expect([...successes.get(0)]).toEqual(Array(8).fill(1));
});

test("a job with no executors left is starved, not hung, and goes on when one joins", () => {
  const plan = { executors: [executor("a")], faults: [dies("a", { atMs: 1000 })] };
  expect(run(plan).outcome.kind).toBe("starved");
  const joins = { kind: "executorJoins", executor: executor("e"), when: { atMs: 9000 } };
  expect(run({ ...plan, faults: [...plan.faults, joins] }).outcome.kind).toBe("succeeded");
});

test("a task that keeps throwing aborts the job", () => {
  const faults = [1, 2, 3, 4].map((atMs) => ({ kind: "tasksThrow", executor: "a", when: { atMs } }));
  const { outcome } = run({ job: chain(1), executors: [executor("a")], faults });
  expect(outcome).toMatchObject({ kind: "aborted", reason: "taskFailures" });
});

test.each([
  [{ taskMs: { min: 2, max: 1 } }, "taskMs"],
  [{ executors: [executor("a", 0)] }, "1 or more cores"],
  [{ executors: [executor("a"), executor("a")] }, "joined before"],
  [{ faults: [dies("z", { atMs: 1 })] }, "has not joined"],
])("%j is refused", (plan, cause) => {
  expect(() => run(plan)).toThrow(cause);
});

test("patched runs every partition, whenever up to three of four executors die", () => {
  const death = fc.tuple(fc.constantFrom("a", "b", "c"), fc.nat(4000), fc.nat(1000));
  const property = fc.property(fc.nat(), fc.array(death, { maxLength: 3 }), (seed, deaths) => {
    const { outcome, successes } = run({
      seed,
      settings: { maxConsecutiveAttempts: 100 },
      faults: deaths.map(([id, atMs, noticedAfterMs]) => dies(id, { atMs }, noticedAfterMs)),
    });
    expect(outcome.kind).toBe("succeeded");
    for (const counts of successes.values()) expect(counts).not.toContain(0);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
