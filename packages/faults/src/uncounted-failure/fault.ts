import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "uncounted-failure",
  title: "After a fetch failure from a decommissioning executor, cancelling the job leaves its tasks running",
  symptom: "wasted-work",
  evidence: "recorded",
  introducedIn: "4.0.0",
  workaround: "Set spark.stage.ignoreDecommissionFetchFailure to false.",
  follows: ["spark-50648", "spark-40481"],
  scenarios: ["uncounted-failure"],
  buggy,
  fixed,
});
