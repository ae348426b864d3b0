import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-59094",
  title: "A late success of a failed barrier attempt is accepted, and the retry can never launch",
  symptom: "hang",
  evidence: "recorded",
  introducedIn: "2.4.0",
  scenarios: ["barrier-late-success"],
  buggy,
  fixed,
});
