import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-13793",
  title: "A pipe loses an error in its input",
  symptom: "error-lost",
  evidence: "recorded",
  fixedIn: "2.0.0",
  package: "fix-pipe",
  workload: "pipe-failure",
  scenarios: [],
  buggy,
  fixed,
});
