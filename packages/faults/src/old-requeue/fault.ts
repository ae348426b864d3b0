import { defineFault } from "../fault.js";
import { KEEP_SHUFFLE_FILES } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "old-requeue",
  title: "An old attempt makes its stage wait for a task that the new attempt lacks",
  symptom: "hang",
  evidence: "recorded",
  workaround: KEEP_SHUFFLE_FILES,
  // Different releases hang on different scenarios. Only the last of these hangs 2.4.1.
  scenarios: [
    "found-requeue-from-old-attempt",
    "found-requeue-after-two-losses",
    "found-requeue-after-late-results",
  ],
  buggy,
  fixed,
});
