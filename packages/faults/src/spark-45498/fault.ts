import { defineFault } from "../fault.js";
import { independentTaskSets } from "../rollback/stages.js";
import { AVOID_RANDOM_OUTPUT } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-45498",
  title: "A late map task keeps the retry of a random stage from running its partition",
  symptom: "wrong-result",
  evidence: "recorded",
  fixedIn: "3.5.1",
  workaround: AVOID_RANDOM_OUTPUT,
  follows: ["spark-25341"],
  needs: ["spark-45182", "late-notice"],
  scenarios: ["spark-45498"],
  context: independentTaskSets,
  buggy,
  fixed,
});
