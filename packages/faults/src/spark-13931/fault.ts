import { defineFault } from "../fault.js";
import { SHUFFLE_SERVICE_ONLY } from "../workarounds.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-13931",
  title: "A zombie task set makes its stage wait for a task that it will never launch",
  symptom: "hang",
  evidence: "source",
  fixedIn: "2.2.0",
  workaround: SHUFFLE_SERVICE_ONLY,
  needs: ["old-requeue"],
  scenarios: ["spark-13931", "spark-13931-fetch-failure"],
  buggy,
  fixed,
});
