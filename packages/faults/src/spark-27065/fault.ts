import { defineFault } from "../fault.js";
import { replace } from "../patch.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-27065",
  title: "A stage is submitted again while its task set is live, and the driver stops",
  symptom: "crash",
  evidence: "source",
  fixedIn: "2.4.1",
  scenarios: ["spark-27065"],
  telltale: { scenario: "spark-27065-live-old-attempt", needlessTask: "1.1:1" },
  // Before 2.4.1, a new task set never started with partitions marked as finished.
  context: replace({ finishedPartitions: undefined }),
  buggy,
  fixed,
});
