import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-56235",
  title: "Each executor loss scans every task",
  symptom: "slow",
  evidence: "source",
  fixedIn: "4.2.0",
  workaround: "Use fewer tasks in a stage, or release idle executors less eagerly.",
  scenarios: [],
  workload: "executor-churn",
  buggy,
  fixed,
});
