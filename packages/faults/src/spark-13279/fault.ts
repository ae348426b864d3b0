import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-13279",
  title: "Submitting a stage takes time quadratic in its tasks",
  symptom: "slow",
  evidence: "recorded",
  introducedIn: "1.6.0",
  fixedIn: "1.6.1",
  package: "fix-pending-tasks",
  workload: "submit",
  workaround: "Use fewer tasks in a stage.",
  scenarios: [],
  buggy,
  fixed,
});
