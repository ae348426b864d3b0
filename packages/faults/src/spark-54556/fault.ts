import { defineFault } from "../fault.js";
import { independentTaskSets } from "../rollback/stages.js";
import { AVOID_RANDOM_OUTPUT } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-54556",
  title: "Finished and running work outlives a change in the output that it read",
  symptom: "wrong-result",
  evidence: "recorded",
  fixedIn: "4.1.1",
  workaround: AVOID_RANDOM_OUTPUT,
  follows: ["spark-51272"],
  scenarios: ["spark-54556", "spark-54556-old-result"],
  context: independentTaskSets,
  buggy,
  fixed,
});
