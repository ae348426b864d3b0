import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-40481",
  title: "Fetch failures from decommissioning executors use up a stage's attempts",
  symptom: "abort",
  evidence: "recorded",
  introducedIn: "3.1.1",
  fixedIn: "3.4.0",
  workaround: "Raise spark.stage.maxConsecutiveAttempts.",
  scenarios: ["decommission-fetch-failures"],
  buggy,
  fixed,
});
