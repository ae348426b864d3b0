import { faultNamed, faults } from "@stagelab/faults";
import { variants } from "@stagelab/variants";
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

test("what the recorder cannot play is untested, with its reason", async () => {
  const refusing = { drive: () => Promise.reject(new CannotPlay("this build has no clock")) };
  expect(await checkFault(faultNamed("late-notice"), refusing)).toEqual({
    id: "late-notice",
    status: "untested",
    reason: "this build has no clock",
  });
});
