import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-5945",
  title: "A stage whose fetches always fail is retried for ever",
  symptom: "endless",
  evidence: "source",
  fixedIn: "1.6.0",
  scenarios: ["stage-retry-4-of-4"],
  buggy,
  fixed,
});
