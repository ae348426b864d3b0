import { patched, variants, withScheduling } from "@stagelab/variants";
import { describe, expect, test } from "vitest";
import { measureCase } from "../src/runner/case-request.js";
import { measure } from "../src/runner/measure.js";
import { findWorkload, workloads } from "../src/workloads/catalog.js";

const FIXES = Object.keys(variants).filter((name) => name.startsWith("fix-"));

async function runOnce(workload, variant, tasks = 2000) {
  const { run } = await findWorkload(workload).load();
  return run({ variant: variants[variant] ?? variant, variantName: "", tasks });
}

describe.each([
  ["executor-loss", "hung", "fix-finished-partitions"],
  ["rolling-restart", "aborted", "fix-stage-attempts"],
  ["task-copies", "hung", "fix-task-copies"],
  ["random-output", "wrong-result", "fix-rollback"],
])("%s", (workload, fault, cure) => {
  test.each(["baseline", ...FIXES, "patched"])(
    `is ${fault} on all but ${cure} and patched: %s`,
    async (variant) => {
      const { outcome } = await runOnce(workload, variant);
      expect(outcome).toBe([cure, "patched"].includes(variant) ? "finished" : fault);
    },
  );
});

// These leave an unhandled rejection or start executors, so they get a process of their own.
test.each([
  ["pipe-failure", "error-lost", "fix-pipe"],
  // The same fault crashes the driver if every other task has finished by the time of the retry.
  ["live-executor-loss", "hung|crashed", "fix-finished-partitions"],
  ["live-pipe", "aborted", "fix-pipe"],
  ["live-random-output", "wrong-result", "fix-rollback"],
])("%s is %s on the baseline, and finishes on %s", async (workload, fault, cure) => {
  const outcomeOn = (variant) => measureCase({ workload, variant, tasks: 2000 }, { quick: true });
  expect(await outcomeOn("baseline")).toMatchObject({ outcome: expect.stringMatching(fault), samples: 1 });
  expect(await outcomeOn(cure)).toMatchObject({ outcome: "finished" });
});

describe.each(workloads.filter(({ kind }) => kind !== "fault"))("$name", ({ name, sizes }) => {
  test.each([sizes.min, sizes.min + 1, 2003])("finishes with %d tasks", async (tasks) => {
    for (const variant of ["baseline", "patched"]) {
      expect(await runOnce(name, variant, tasks)).toMatchObject({ outcome: "finished" });
    }
  });
});

test.each(["chain", "diamonds"])("a %s of 30,000 stages does not overflow the stack", async (workload) => {
  expect(await runOnce(workload, "patched", 30_000)).toMatchObject({ outcome: "finished" });
});

test("the smallest executor-loss still hangs the baseline", async () => {
  const { min } = findWorkload("executor-loss").sizes;
  expect(await runOnce("executor-loss", "baseline", min)).toMatchObject({ outcome: "hung" });
});

describe("a wrong variant gets no time", () => {
  const dropping = (dropped) =>
    withScheduling(patched, {
      pendingList(scope) {
        const list = patched.scheduling.pendingList(scope);
        return { add: (task) => dropped(task, scope) || list.add(task), take: (can) => list.take(can) };
      },
    });

  test("one that loses a task is hung", async () => {
    const variant = dropping((task) => task === 7);
    const measured = await measure(findWorkload("complete"), { variant, variantName: "", tasks: 500 }, 1);
    expect(measured).toMatchObject({ outcome: "hung", stranded: 1, samples: 1 });
  });

  test("one that launches nothing fails the check", async () => {
    const variant = dropping(() => true);
    await expect(runOnce("submit", variant)).rejects.toThrow("launched nothing");
  });

  test("one whose pipe alters a line fails the check", async () => {
    const pipe = (input) => ({
      async *batches() {
        for (const line of input) yield [line.toUpperCase()];
      },
    });
    await expect(runOnce("pipe-failure", { ...patched, pipe })).rejects.toThrow("line 0 of the output");
  });
});
