import { defineFault } from "../fault.js";
import { replace } from "../patch.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-23433",
  title: "A retry never hears that a zombie finished its task, and the driver stops",
  symptom: "crash",
  evidence: "source",
  fixedIn: "2.3.1",
  needs: ["spark-24909", "spark-27065"],
  scenarios: ["spark-23433"],
  telltale: { scenario: "spark-23433-needless-launch", needlessTask: "1.1:1" },
  // Before 2.4.1, a new task set never started with partitions marked as finished.
  context: replace({ finishedPartitions: undefined }),
  buggy,
  fixed,
});
