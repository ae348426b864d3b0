import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "uncounted-failure",
  title: "After a fetch failure from a decommissioning executor, cancelling the job leaves its tasks running",
  symptom: "wasted-work",
  evidence: "recorded",
  workaround: "Set spark.stage.ignoreDecommissionFetchFailure to false.",
  follows: ["spark-50648"],
  scenarios: ["uncounted-failure"],
  buggy,
  fixed,
});
