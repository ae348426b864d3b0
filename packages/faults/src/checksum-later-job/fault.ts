import { defineFault } from "../fault.js";
import { independentTaskSets } from "../rollback/stages.js";
import { AVOID_RANDOM_OUTPUT } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "checksum-later-job",
  title: "A later job changes a random output, and checksum retry rolls nothing back",
  symptom: "wrong-result",
  evidence: "recorded",
  introducedIn: "4.1.1",
  package: "fix-rollback",
  workaround: AVOID_RANDOM_OUTPUT,
  follows: ["recreated-stage"],
  scenarios: ["checksum-later-job"],
  context: independentTaskSets,
  buggy,
  fixed,
});
