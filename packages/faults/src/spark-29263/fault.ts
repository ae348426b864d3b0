import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-29263",
  title: "A barrier stage counts cores that another stage has just taken, and is placed in part",
  symptom: "hang",
  evidence: "recorded",
  introducedIn: "2.4.0",
  fixedIn: "2.4.5",
  workaround: "Run no other stage while a barrier stage waits for cores.",
  needs: ["spark-31485"],
  scenarios: ["barrier-slots-taken"],
  buggy,
  fixed,
});
