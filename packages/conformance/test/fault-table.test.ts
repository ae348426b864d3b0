import { faults, isBefore } from "@stagelab/faults";
import { describe, expect, test } from "vitest";
import { readFaultTable, withTable } from "../src/fault-table.js";

const table = readFaultTable();
const releases = [...table.keys()];

test("a table that is written into a page is read back, and the prose stays", () => {
  const page = withTable("Before\n\n| old |\n\nAfter\n", table);
  expect(readFaultTable(page)).toEqual(table);
  expect(page).toMatch(/^Before\n\n\| Fault .*\|\n\nAfter\n$/s);
});

const recorded = faults.filter(({ evidence, scenarios }) => evidence === "recorded" && scenarios.length > 0);

describe.each(recorded)("check's finding on $id", ({ id, fixedIn }) => {
  const hasFix = (release) => fixedIn !== undefined && !isBefore(release, fixedIn);

  test("is present on the last release without its fix, and absent on the first with it", () => {
    expect(table.get(releases.findLast((release) => !hasFix(release))).get(id)).toBe("present");
    for (const release of releases.filter(hasFix)) expect(table.get(release).get(id), release).toBe("absent");
  });
});
