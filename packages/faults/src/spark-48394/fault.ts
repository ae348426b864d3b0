import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-48394",
  title: "The migration of an old shuffle file moves the newer output to an executor that lacks it",
  symptom: "wasted-work",
  evidence: "recorded",
  introducedIn: "3.4.1",
  fixedIn: "3.5.2",
  backportedTo: ["3.4.2"],
  scenarios: ["stale-file-migrates", "stale-file-then-loss"],
  buggy,
  fixed,
});
