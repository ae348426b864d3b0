import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-37580",
  title: "A task's failures from before its success count towards the limit",
  symptom: "abort",
  evidence: "recorded",
  fixedIn: "3.3.0",
  workaround: "Raise spark.task.maxFailures.",
  scenarios: ["task-failure-count-after-success"],
  buggy,
  fixed,
});
