import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-30388",
  title: "A map stage runs on after its job has succeeded",
  symptom: "wasted-work",
  evidence: "recorded",
  fixedIn: "3.0.0",
  scenarios: ["job-ends-during-map-retry"],
  buggy,
  fixed,
});
