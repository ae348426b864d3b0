import { defineFault } from "../fault.js";
import { independentTaskSets } from "../rollback/stages.js";
import { AVOID_RANDOM_OUTPUT } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-45182",
  title: "A late map task brings back an output made from a random stage's old run",
  symptom: "wrong-result",
  evidence: "recorded",
  fixedIn: "3.5.1",
  workaround: AVOID_RANDOM_OUTPUT,
  follows: ["spark-45498"],
  scenarios: ["spark-45182"],
  context: independentTaskSets,
  buggy,
  fixed,
});
