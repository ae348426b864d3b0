import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-24909",
  title: "A stage waits for a partition that a discarded success marked as finished",
  symptom: "hang",
  evidence: "source",
  introducedIn: "2.3.1",
  fixedIn: "2.3.2",
  follows: ["spark-19263"],
  scenarios: ["spark-24909"],
  buggy,
  fixed,
});
