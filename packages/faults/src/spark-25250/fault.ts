import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-25250",
  title: "A retry skips finished partitions whose outputs were lost (a regression from the ticket's fix)",
  symptom: "hang",
  evidence: "recorded",
  introducedIn: "2.4.1",
  fixedIn: "2.4.2",
  package: "fix-finished-partitions",
  workload: "executor-loss",
  scenarios: [
    "incident-minimal",
    "incident-1000",
    "found-stale-after-fetch-failure",
    "found-stale-after-bogus-success",
    "found-stale-after-executor-loss",
    "found-stale-after-host-loss",
  ],
  buggy,
  fixed,
});
