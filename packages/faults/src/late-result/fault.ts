import { defineFault } from "../fault.js";
import { independentTaskSets } from "../rollback/stages.js";
import { AVOID_RANDOM_OUTPUT } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "late-result",
  title: "A result that arrives while a random stage runs again is kept",
  symptom: "wrong-result",
  evidence: "recorded",
  fixedIn: "4.2.0",
  workaround: AVOID_RANDOM_OUTPUT,
  follows: ["spark-54556"],
  scenarios: ["late-result", "late-result-loss-first"],
  context: independentTaskSets,
  buggy,
  fixed,
});
