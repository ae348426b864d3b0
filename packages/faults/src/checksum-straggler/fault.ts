import { defineFault } from "../fault.js";
import { independentTaskSets } from "../rollback/stages.js";
import { AVOID_RANDOM_OUTPUT } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "checksum-straggler",
  title: "A straggler changes a random output, and checksum retry rolls nothing back",
  symptom: "wrong-result",
  evidence: "recorded",
  introducedIn: "4.1.0",
  workaround: AVOID_RANDOM_OUTPUT,
  follows: ["recreated-stage"],
  package: "fix-rollback",
  workload: "random-output",
  scenarios: ["checksum-straggler", "checksum-straggler-after-loss"],
  context: independentTaskSets,
  buggy,
  fixed,
});
