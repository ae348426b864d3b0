import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "revived-output",
  title: "A migration brings back an output that a rollback had discarded",
  symptom: "wrong-result",
  evidence: "recorded",
  introducedIn: "4.1.1",
  workaround: "Turn off spark.storage.decommission.shuffleBlocks.enabled, or derive the key from the row.",
  follows: ["spark-48394"],
  scenarios: ["revived-output"],
  buggy,
  fixed,
});
