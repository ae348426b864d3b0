import { addRule, cannotRollBack, extend, succeedingStages, variants } from "@stagelab/variants";
import { expect, test } from "vitest";
import { playScenario, readScenario } from "../src/index.js";

const play = (name, variant) => playScenario(readScenario(name), variant);

test.each(["spark-3.5.5", "spark-4.1.2", "patched"])(
  "a spread of the rollback of %s keeps its rules",
  (name) => {
    const spread = extend("rollback", (old) => (dag) => ({ ...old(dag) }))(variants[name]);
    expect(play("spark-23243", spread)).toEqual(play("spark-23243", variants[name]));
    expect(play("spark-23243", spread).violation).toBeUndefined();
  },
);

test("the manual's rule, added to a release, stops a wrong result", () => {
  const strict = addRule((dag) => ({
    beforeAttempt(stage) {
      if (!stage.indeterminate || stage.latestAttempt < 0) return;
      for (const below of succeedingStages(stage)) dag.abort(below, cannotRollBack(below));
    },
  }));
  expect(play("late-result", variants["spark-4.1.2"]).violation.kind).toBe("mixed-outputs");
  expect(play("late-result", strict(variants["spark-4.1.2"])).result.outcome.reason).toBe("indeterminate");
});
