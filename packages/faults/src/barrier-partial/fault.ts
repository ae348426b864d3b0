import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "barrier-partial",
  title: "A barrier stage runs again with only its lost tasks, which wait for peers that never come",
  symptom: "hang",
  evidence: "recorded",
  introducedIn: "2.4.0",
  workaround:
    "Checkpoint the barrier stage's output to reliable storage, or keep its shuffle files in an external shuffle service.",
  scenarios: ["barrier-partial", "barrier-partial-later-job"],
  buggy,
  fixed,
});
