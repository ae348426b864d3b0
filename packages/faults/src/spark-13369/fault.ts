import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-13369",
  title: "Four fetch-failed attempts abort a stage, and no setting changes that",
  symptom: "abort",
  evidence: "source",
  fixedIn: "2.2.0",
  package: "fix-stage-attempts",
  workload: "rolling-restart",
  follows: ["spark-5945"],
  scenarios: ["stage-retry-7-of-8"],
  buggy,
  fixed,
});
