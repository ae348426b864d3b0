import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-25773",
  title: "A result stage's zombie tasks run on after the job has succeeded",
  symptom: "wasted-work",
  evidence: "recorded",
  fixedIn: "3.0.0",
  scenarios: ["spark-25773"],
  buggy,
  fixed,
});
