import { defineFault } from "../fault.js";
import { extend } from "../patch.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-17644",
  title: "After one stage is aborted for fetch failures, no other is ever retried",
  symptom: "hang",
  evidence: "source",
  fixedIn: "2.1.0",
  workaround: "Restart the application after such an abort.",
  scenarios: ["spark-17644"],
  // At that time, Spark armed the resubmit timer only if no other stage was waiting for it.
  context: extend(
    "fetchFailed",
    (then) => (failure, dag) => then({ ...failure, isFirst: dag.failedStages.size === 0 }, dag),
  ),
  buggy,
  fixed,
});
