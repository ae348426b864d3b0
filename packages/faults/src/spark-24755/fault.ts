import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-24755",
  title: "The lost output of a task that won a speculative race is not put back",
  symptom: "wasted-work",
  evidence: "source",
  introducedIn: "2.3.0",
  fixedIn: "2.4.0",
  backportedTo: ["2.3.3"],
  workaround: "Turn off spark.speculation.",
  follows: ["spark-22074"],
  scenarios: ["spark-24755"],
  buggy,
  fixed,
});
