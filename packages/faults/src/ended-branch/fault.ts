import { defineFault } from "../fault.js";
import { independentTaskSets } from "../rollback/stages.js";
import { AVOID_RANDOM_OUTPUT } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "ended-branch",
  title: "A map stage of an ended job keeps its outputs when the random stage above it runs again",
  symptom: "wrong-result",
  evidence: "recorded",
  package: "fix-rollback",
  workaround: AVOID_RANDOM_OUTPUT,
  follows: ["recreated-stage"],
  scenarios: ["ended-branch"],
  context: independentTaskSets,
  buggy,
  fixed,
});
