import { faultNamed, faults } from "@stagelab/faults";
import { variants, withScheduling } from "@stagelab/variants";
import { expect, test } from "vitest";
import { checkFault, checkFaults } from "../src/check.js";
import { CannotPlay } from "../src/compile.js";

// A model stands in for the jars here. `pnpm test:spark` does the same with real ones.
const lend = (name) => ({ drive: async (work) => work(variants[name]) });
const statusOn = async (fault, name) => (await checkFault(fault, lend(name))).status;
const scripted = faults.filter(({ scenarios }) => scenarios.length > 0);

test.each(scripted)("tells the two sides of $id apart by its symptom", async (fault) => {
  expect(await statusOn(fault, `${fault.id}-buggy`)).toBe("present");
  expect(await statusOn(fault, `${fault.id}-fixed`)).toBe("absent");
});

test("finds nothing in patched, and gives a reason for each fault that it leaves untested", async () => {
  const found = await checkFaults(lend("patched"));
  expect(found.filter(({ status }) => status !== "absent")).toEqual(
    faults
      .filter((fault) => !scripted.includes(fault))
      .map(({ id }) => ({ id, status: "untested", reason: expect.stringMatching(/\w+ \w+/) })),
  );
});

test("a fault that needs what the build lacks is untested", async () => {
  expect(await checkFault(faultNamed("checksum-straggler"), lend("spark-3.5.5"))).toMatchObject({
    status: "untested",
    reason: "it needs checksum retry, which this build lacks",
  });
});

test("a hang of another cause is not taken for the fault's absence", async () => {
  const fault = { ...faultNamed("spark-37580"), scenarios: ["incident-minimal"] };
  expect(await checkFault(fault, lend("spark-2.4.1"))).toMatchObject({
    status: "untested",
    reason: "Spark hung in incident-minimal for another cause",
  });
});

test("nor is it taken for another fault that hangs", async () => {
  const idle = withScheduling(variants.patched, { pendingList: () => ({ add() {}, take() {} }) });
  const found = await checkFaults({ drive: async (work) => work(idle) });
  expect(found.filter(({ status }) => status === "present")).toEqual([]);
});

test.each(faults.filter(({ telltale }) => telltale))(
  "the newest release without the fix of $id has it again",
  async (fault) => {
    const newest = variants["spark-4.3.0"];
    // Without its check for a live task set, the old code of SPARK-27065 no longer crashes.
    const undone =
      fault.id === "spark-27065"
        ? withScheduling(newest, { retireTaskSets() {} })
        : withScheduling(newest, { oldAttemptSucceeded() {} });
    expect(await checkFault(fault, { drive: async (work) => work(undone) })).toMatchObject({
      status: "present",
      scenario: fault.telltale.scenario,
    });
    expect(await statusOn(fault, "spark-4.3.0")).toBe("absent");
  },
);

test("a build that gives up at the first fetch failure cures nothing that needs one", async () => {
  const newest = variants["spark-4.3.0"];
  const quitter = withScheduling(newest, {
    stageAttempts: () => newest.scheduling.stageAttempts({ maxConsecutiveAttempts: 1 }),
  });
  for (const id of ["failed-copy", "ignored-abort", "late-notice", "old-requeue", "checksum-straggler"])
    expect(await checkFault(faultNamed(id), { drive: async (work) => work(quitter) }), id).toMatchObject({
      status: "untested",
    });
});

test("a crash of another kind is not taken for the fault", async () => {
  const taskCopies = () => {
    throw new RangeError("no copies today");
  };
  const broken = withScheduling(variants.patched, { taskCopies });
  expect(
    await checkFault(faultNamed("resubmit-crash"), { drive: async (work) => work(broken) }),
  ).toMatchObject({
    status: "untested",
    reason: "Spark crashed in resubmit-crash for another cause",
  });
});

test("what the recorder cannot play is untested, with its reason", async () => {
  const refusing = { drive: () => Promise.reject(new CannotPlay("this build has no clock")) };
  expect(await checkFault(faultNamed("late-notice"), refusing)).toEqual({
    id: "late-notice",
    status: "untested",
    reason: "this build has no clock",
  });
});
