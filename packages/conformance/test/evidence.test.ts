import { readdirSync } from "node:fs";
import { faults, hasFix, isBefore } from "@stagelab/faults";
import { playScenario } from "@stagelab/simulator";
import { variants } from "@stagelab/variants";
import { describe, expect, test } from "vitest";
import { inPackage } from "../src/package-root.js";
import { readRecordings } from "../src/store.js";

const recordings = readdirSync(inPackage("recordings")).flatMap((release) => readRecordings(release).builtIn);

/** How a run ended and, where that is the whole harm, what it cost. */
function effectOf({ start, steps, drain, outcome, mixed, violation }, symptom) {
  const count = (field) => [start, ...steps, drain].flatMap((record) => record[field] ?? []).length;
  if (symptom === "wasted-work")
    return `${count("submitted")} attempts, ${count("requeued")} requeued, ${count("killed")} kills`;
  return mixed || violation?.kind === "mixed-outputs" ? "mixed" : outcome.kind;
}

// A fault with no scenario was seen by a program of its own, which its page names.
const recorded = faults.filter(({ evidence, scenarios }) => evidence === "recorded" && scenarios.length > 0);

describe.each(recorded)("$id", (fault) => {
  const own = recordings.filter(({ scenario }) => fault.scenarios.includes(scenario.name));
  const showing = own.filter(({ scenario, result }) => {
    const [buggy, fixed] = ["buggy", "fixed"].map((side) => {
      const played = playScenario(scenario, variants[`${fault.id}-${side}`]);
      return effectOf({ ...played.result, violation: played.violation }, fault.symptom);
    });
    return buggy !== fixed && effectOf(result, fault.symptom) === buggy;
  });
  const releasesOf = (some) => some.map(({ result }) => result.spark);
  const isFixed = (release) => hasFix(fault, release);

  test("is recorded on a release that has it", () => {
    expect(
      releasesOf(showing).filter((release) => !isBefore(release, fault.introducedIn ?? "0")),
    ).not.toEqual([]);
  });

  if (fault.fixedIn === undefined) return;
  test("is gone from the recordings of the releases that have its fix", () => {
    expect(releasesOf(own).filter(isFixed)).not.toEqual([]);
    expect(releasesOf(showing).filter(isFixed)).toEqual([]);
  });
});
