import { faults, type Release } from "@stagelab/faults";
import type { Variant } from "@stagelab/scheduler";
import { refusedFeatures, type Scenario } from "@stagelab/simulator";
import { variants } from "@stagelab/variants";
import type { NamedVariant } from "./play-run.js";

export interface Lineup {
  readonly variants: readonly NamedVariant[];
  /** Why any were left out. */
  readonly notes: readonly string[];
}

/**
 * `patched`, and what is worth setting against it: `baseline`, or the later releases if the scenario uses what 2.4.1
 * was not recorded with. A fault's own scenario also gets its buggy variant, unless one of those has the fault.
 */
export function defaultVariants(scenario: Scenario, isBuiltIn: boolean, hasRealSpark: boolean): Lineup {
  const unmodelled = refusedFeatures(scenario, variants.patched);
  if (hasRealSpark && unmodelled.length > 0)
    return {
      variants: [],
      notes: [`No variant models ${unmodelled.join(" or ")}, so only real Spark plays this.`],
    };
  const notes: string[] = [];
  const plays = (release: Release): boolean => {
    const refused = refusedFeatures(scenario, variants[`spark-${release}`]);
    if (refused.length > 0)
      notes.push(`spark-${release} is left out, since it does not model ${refused.join(" or ")}.`);
    return refused.length === 0;
  };
  const needsLater = refusedFeatures(scenario, variants["spark-2.4.1"]).length > 0;
  const releases = needsLater ? (["3.5.5", "4.1.2", "4.3.0"] as const).filter(plays) : (["2.4.1"] as const);
  const names = needsLater ? releases.map((release) => `spark-${release}`) : ["baseline"];

  const shown = isBuiltIn ? faults.filter(({ scenarios }) => scenarios.includes(scenario.name)) : [];
  const isCovered = shown.some(
    (fault) => releases.some((release) => fault.releases.includes(release)) || (!needsLater && fault.package),
  );
  if (shown[0] && !isCovered) names.unshift(`${shown[0].id}-buggy`);
  return {
    variants: [...names, "patched"].map((name) => ({ name, variant: variants[name] as Variant })),
    notes,
  };
}
