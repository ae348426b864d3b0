import { defineFault } from "../fault.js";
import { independentTaskSets } from "../rollback/stages.js";
import { AVOID_RANDOM_OUTPUT } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-28699",
  title: "A random stage runs again in part if no reader of it has finished a task",
  symptom: "wrong-result",
  evidence: "recorded",
  fixedIn: "2.4.4",
  backportedTo: ["2.3.4"],
  workaround: AVOID_RANDOM_OUTPUT,
  follows: ["spark-23243"],
  scenarios: ["spark-28699"],
  context: independentTaskSets,
  buggy,
  fixed,
});
