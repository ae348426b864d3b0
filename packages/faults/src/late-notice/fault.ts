import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "late-notice",
  title: "A late notice marks a partition as finished in the attempt that was made to run it",
  symptom: "hang",
  evidence: "recorded",
  introducedIn: "3.0.0",
  follows: ["spark-23433"],
  workaround: "None but to cancel the job and run it again.",
  scenarios: ["found-late-notice", "race-late-partition-notice", "late-notice-after-requeue"],
  buggy,
  fixed,
});
