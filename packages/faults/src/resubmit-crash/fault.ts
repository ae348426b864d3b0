import { defineFault } from "../fault.js";
import { independentTaskSets } from "../rollback/stages.js";
import { AVOID_RANDOM_OUTPUT } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "resubmit-crash",
  title: "The driver stops when the retry of a shared random stage aborts the oldest of its jobs",
  symptom: "crash",
  evidence: "recorded",
  introducedIn: "3.5.6",
  workaround: AVOID_RANDOM_OUTPUT,
  follows: ["spark-54556"],
  scenarios: ["resubmit-crash"],
  context: independentTaskSets,
  buggy,
  fixed,
});
