import { defineFault } from "../fault.js";
import { KEEP_SHUFFLE_FILES } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "failed-copy",
  title: "Losing the executor of a failed copy leaves a finished task impossible to launch",
  symptom: "hang",
  evidence: "recorded",
  follows: ["spark-30325"],
  package: "fix-task-copies",
  workload: "task-copies",
  workaround: KEEP_SHUFFLE_FILES,
  scenarios: ["spark-30325-failed-copy", "found-miscounted-failed-copy"],
  buggy,
  fixed,
});
