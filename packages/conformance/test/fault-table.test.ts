import { readFileSync } from "node:fs";
import { faults, fixesOf, hasFix, isBefore, RELEASES } from "@stagelab/faults";
import { describe, expect, test } from "vitest";
import { FAULT_TABLE_PAGE, readFaultTable, withTable } from "../src/fault-table.js";

const table = readFaultTable();
const releases = Object.keys(table);

test("the page shows what was checked, up to the newest model", () => {
  const page = readFileSync(FAULT_TABLE_PAGE, "utf8");
  expect(withTable(page, table)).toBe(page);
  expect(releases).toEqual(expect.arrayContaining(RELEASES));
});

test("a fault that goes on one line and comes back on the next has two spans", () => {
  const [has, lacks] = [["spark-32003"], []].map((present) => ({ present, untested: [] }));
  const page = withTable("| Fault |\n|-|\n| old |\n\n| Line |\n|-|\n", {
    "3.0.0": has,
    "2.4.6": has,
    "2.4.10": lacks,
    "2.4.5": has,
  });
  expect(page).toMatch(/\|-\|\n\| \[spark-32003.* 2\.4\.5 to 2\.4\.6, 3\.0\.0 \| 2\.4\.10 \|\n\n/);
  expect(page).toContain("| 2.4 | 2.4.5 (1), 2.4.6 (1), 2.4.10 (0) |\n| 3.0 | 3.0.0 (1) |\n");
});

describe.each(faults.filter(({ scenarios }) => scenarios.length > 0))("the record of $id", (fault) => {
  const { id, introducedIn = "0" } = fault;
  // Before the fault came, an older and wider gap may show the same symptom.
  const tested = releases.filter(
    (release) => !isBefore(release, introducedIn) && !table[release].untested.includes(id),
  );

  test.runIf(tested.length > 0)("says of each checked release what check found", () => {
    expect(tested.filter((release) => table[release].present.includes(id))).toEqual(
      tested.filter((release) => !hasFix(fault, release)),
    );
  });

  test.runIf(fault.introducedIn && fault.evidence === "recorded")("begins where check first finds it", () => {
    const before = releases.findLast((release) => isBefore(release, introducedIn));
    expect(table[before]?.present ?? []).not.toContain(id);
  });

  test.runIf(fault.backportedTo)("lists its fixes oldest first", () => {
    expect(fixesOf(fault)).toEqual(fixesOf(fault).toSorted((a, b) => (isBefore(a, b) ? -1 : 1)));
  });
});
