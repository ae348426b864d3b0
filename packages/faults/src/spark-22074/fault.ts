import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-22074",
  title: "Losing the executor of a killed copy reruns a task whose output is safe",
  symptom: "wasted-work",
  evidence: "source",
  fixedIn: "2.3.0",
  workaround: "Turn off spark.speculation.",
  follows: ["spark-13931"],
  needs: ["spark-30325"],
  scenarios: ["spark-22074"],
  buggy,
  fixed,
});
