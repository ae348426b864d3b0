import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-41469",
  title: "A map task runs again when its decommissioned executor goes, though its output has migrated",
  symptom: "wasted-work",
  evidence: "recorded",
  introducedIn: "3.1.1",
  fixedIn: "3.4.0",
  scenarios: ["migrated-output-rerun"],
  buggy,
  fixed,
});
