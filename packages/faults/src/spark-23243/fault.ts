import { defineFault } from "../fault.js";
import { independentTaskSets } from "../rollback/stages.js";
import { AVOID_RANDOM_OUTPUT } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-23243",
  title: "A random stage runs again in part, and the job mixes its two runs",
  symptom: "wrong-result",
  evidence: "source",
  fixedIn: "2.4.0",
  workaround: AVOID_RANDOM_OUTPUT,
  scenarios: ["spark-23243"],
  context: independentTaskSets,
  buggy,
  fixed,
});
