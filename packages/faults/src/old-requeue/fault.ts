import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "old-requeue",
  title: "An old attempt makes its stage wait for a task that the new attempt lacks",
  symptom: "hang",
  evidence: "recorded",
  workaround: "Turn on the external shuffle service.",
  scenarios: ["found-requeue-from-old-attempt", "found-requeue-after-two-losses"],
  buggy,
  fixed,
});
