import { defineFault } from "../fault.js";
import { SHUFFLE_SERVICE_ONLY } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-30325",
  title: "Losing a running copy of a finished task leaves it impossible to launch",
  symptom: "hang",
  evidence: "recorded",
  fixedIn: "2.4.5",
  workaround: SHUFFLE_SERVICE_ONLY,
  scenarios: ["spark-30325", "found-miscounted-running-copy"],
  buggy,
  fixed,
});
