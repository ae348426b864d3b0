import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-32003",
  title: "A fetch failure leaves a lost executor's other outputs registered",
  symptom: "wasted-work",
  evidence: "recorded",
  fixedIn: "3.0.1",
  backportedTo: ["2.4.7"],
  workaround: "Raise spark.stage.maxConsecutiveAttempts.",
  scenarios: ["spark-32003"],
  buggy,
  fixed,
});
