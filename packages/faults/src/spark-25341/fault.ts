import { defineFault } from "../fault.js";
import { independentTaskSets } from "../rollback/stages.js";
import { AVOID_RANDOM_OUTPUT } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-25341",
  title: "A job is aborted where a map stage below a random one could start over",
  symptom: "abort",
  evidence: "recorded",
  fixedIn: "3.0.0",
  workaround: AVOID_RANDOM_OUTPUT,
  follows: ["spark-28699"],
  scenarios: ["spark-25341"],
  context: independentTaskSets,
  buggy,
  fixed,
});
