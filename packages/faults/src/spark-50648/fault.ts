import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-50648",
  title: "A job that ends during a retry leaves the failed attempt's tasks running",
  symptom: "wasted-work",
  evidence: "recorded",
  fixedIn: "4.0.0",
  scenarios: ["spark-50648"],
  buggy,
  fixed,
});
