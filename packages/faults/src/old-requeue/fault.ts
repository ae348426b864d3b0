import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "old-requeue",
  title: "An old attempt makes its stage wait for a task that the new attempt lacks",
  symptom: "hang",
  evidence: "recorded",
  workaround: "Turn on the external shuffle service.",
  // Which order hangs depends on the release. Only the last hangs 2.4.1.
  scenarios: [
    "found-requeue-from-old-attempt",
    "found-requeue-after-two-losses",
    "found-requeue-after-late-results",
  ],
  buggy,
  fixed,
});
