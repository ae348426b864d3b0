import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-26755",
  title: "Each offer scans the speculatable tasks",
  symptom: "slow",
  evidence: "source",
  fixedIn: "3.0.0",
  workaround: "Raise spark.speculation.quantile, or turn off spark.speculation.",
  scenarios: [],
  workload: "stragglers",
  buggy,
  fixed,
});
