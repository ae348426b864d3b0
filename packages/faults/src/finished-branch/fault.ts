import { defineFault } from "../fault.js";
import { AVOID_RANDOM_OUTPUT, independentTaskSets } from "../rollback/stages.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "finished-branch",
  title: "A finished map stage keeps its outputs when the random stage above it runs again",
  symptom: "wrong-result",
  evidence: "recorded",
  workaround: AVOID_RANDOM_OUTPUT,
  follows: ["spark-54556"],
  scenarios: ["finished-branch"],
  context: independentTaskSets,
  buggy,
  fixed,
});
