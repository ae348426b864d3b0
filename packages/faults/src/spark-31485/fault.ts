import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-31485",
  title: "A locality wait holds back some tasks of a barrier stage, and the rest never reach their executors",
  symptom: "hang",
  evidence: "recorded",
  introducedIn: "2.4.0",
  fixedIn: "2.4.6",
  workaround: "Set spark.locality.wait to 0.",
  scenarios: ["barrier-locality-wait"],
  buggy,
  fixed,
});
