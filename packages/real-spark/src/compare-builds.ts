import { faultNamed } from "@stagelab/faults";
import {
  builtInScenarios,
  findRegressions,
  type RegressionOptions,
  type Regressions,
  readScenario,
  refusedFeatures,
} from "@stagelab/simulator";
import type { FaultStatus } from "./check.js";
import type { RealSpark } from "./real-spark.js";

/** A build that is running, and what `checkFaults` found in it. */
export interface CheckedSpark {
  readonly spark: RealSpark;
  readonly faults: readonly FaultStatus[];
}

/** The faults that `other` has and `build` is seen to have lost. */
export const curedIn = (build: Pick<CheckedSpark, "faults">, other: Pick<CheckedSpark, "faults">): string[] =>
  build.faults.flatMap(({ id, status }, index) =>
    status === "absent" && other.faults[index]?.status === "present" ? id : [],
  );

/** Answers whether `build` is worse than `other` anywhere. */
export function compareBuilds(
  build: CheckedSpark,
  other: CheckedSpark,
  options: Omit<RegressionOptions, "scenarios" | "newFaults" | "curesFault" | "curesWrongResult"> = {},
): Promise<Regressions> {
  const cured = curedIn(build, other);
  const curesWrongResult = cured.some((id) => faultNamed(id).symptom === "wrong-result");
  const newFaults = build.faults.flatMap((fault, index) => {
    if (fault.status !== "present" || other.faults[index]?.status !== "absent") return [];
    const { id, title, symptom, telltale } = faultNamed(fault.id);
    const kind = symptom === "abort" ? "needless-abort" : "more-launches";
    const sign =
      fault.scenario === telltale?.scenario
        ? ` A later fix hides that here, but only a scheduler with the fault launches task ${telltale.needlessTask} after the last step.`
        : "";
    const violation = {
      kind,
      reason: `the known fault ${id} is back`,
      explanation: `${title}.${sign}`,
    } as const;
    return { scenario: readScenario(fault.scenario), violation };
  });
  return build.spark.driveAgainst(other.spark, (builds, screen) => {
    const scenarios = builtInScenarios()
      .map((name) => readScenario(name))
      .filter((scenario) =>
        [builds.subject, builds.against].every((each) => refusedFeatures(scenario, each).length === 0),
      );
    return findRegressions(builds, screen, {
      ...options,
      scenarios,
      newFaults,
      curesFault: cured.length > 0,
      curesWrongResult,
    });
  });
}
