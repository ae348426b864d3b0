import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "ignored-abort",
  title: "An abort is ignored, and the job then waits for the stage that gave up",
  symptom: "hang",
  evidence: "recorded",
  workaround: "None but to cancel the job and run it again.",
  scenarios: [
    "found-ignored-abort-behind-zombie",
    "found-ignored-abort-shared-stage",
    "found-ignored-attempt-limit",
  ],
  buggy,
  fixed,
});
