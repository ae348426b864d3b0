import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-37300",
  title: "A result that arrives after its executor was lost finishes the task",
  symptom: "wasted-work",
  evidence: "recorded",
  fixedIn: "3.3.0",
  scenarios: ["race-success-overtaken-by-loss"],
  buggy,
  fixed,
});
