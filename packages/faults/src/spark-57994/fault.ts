import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-57994",
  title: "A shuffle file migrates before its output is registered, and the output is lost with its executor",
  symptom: "wasted-work",
  evidence: "recorded",
  introducedIn: "3.1.1",
  fixedIn: "4.3.0",
  scenarios: ["migration-before-registration"],
  buggy,
  fixed,
});
