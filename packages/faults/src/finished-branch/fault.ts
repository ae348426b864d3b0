import { defineFault } from "../fault.js";
import { independentTaskSets } from "../rollback/stages.js";
import { AVOID_RANDOM_OUTPUT } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "finished-branch",
  title: "A finished map stage keeps its outputs when the random stage above it runs again",
  symptom: "wrong-result",
  evidence: "recorded",
  fixedIn: "4.2.0",
  workaround: AVOID_RANDOM_OUTPUT,
  follows: ["spark-54556"],
  scenarios: ["finished-branch"],
  context: independentTaskSets,
  buggy,
  fixed,
});
