import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-13931",
  title: "A zombie task set makes its stage wait for a task that it will never launch",
  symptom: "hang",
  evidence: "source",
  fixedIn: "2.2.0",
  workaround: "Turn on the external shuffle service.",
  needs: ["old-requeue"],
  scenarios: ["spark-13931", "spark-13931-fetch-failure"],
  buggy,
  fixed,
});
