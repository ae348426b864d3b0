import { defineFault } from "../fault.js";
import { independentTaskSets } from "../rollback/stages.js";
import { AVOID_RANDOM_OUTPUT } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "recreated-stage",
  title: "A later job runs only the lost part of a random stage, and mixes it with the rest",
  symptom: "wrong-result",
  evidence: "recorded",
  introducedIn: "4.2.0",
  workaround: AVOID_RANDOM_OUTPUT,
  follows: ["late-result", "finished-branch", "resubmit-crash"],
  scenarios: ["recreated-stage"],
  context: independentTaskSets,
  buggy,
  fixed,
});
