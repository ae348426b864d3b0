import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-24818",
  title: "A locality wait holds back some tasks of a barrier stage, and its job is aborted",
  symptom: "abort",
  evidence: "recorded",
  introducedIn: "2.4.6",
  fixedIn: "3.2.0",
  workaround: "Set spark.locality.wait to 0.",
  follows: ["spark-31485"],
  scenarios: ["barrier-locality-wait"],
  buggy,
  fixed,
});
