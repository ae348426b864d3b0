import { defineFault } from "../fault.js";
import { replace } from "../patch.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-19263",
  title: "A discarded success ends a stage whose task set is still live, and the driver stops",
  symptom: "crash",
  evidence: "source",
  fixedIn: "2.2.0",
  needs: ["spark-23433", "spark-27065"],
  scenarios: ["spark-19263"],
  // Before 2.4.1, a new task set never started with partitions marked as finished.
  context: replace({ finishedPartitions: undefined }),
  buggy,
  fixed,
});
