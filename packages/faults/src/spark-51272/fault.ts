import { defineFault } from "../fault.js";
import { independentTaskSets } from "../rollback/stages.js";
import { AVOID_RANDOM_OUTPUT } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-51272",
  title: "A result that arrives before a random stage is resubmitted is kept",
  symptom: "wrong-result",
  evidence: "recorded",
  fixedIn: "4.0.0",
  backportedTo: ["3.5.6"],
  workaround: AVOID_RANDOM_OUTPUT,
  follows: ["spark-45182"],
  scenarios: ["spark-51272"],
  context: independentTaskSets,
  buggy,
  fixed,
});
