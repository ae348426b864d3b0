import { defineFault } from "../fault.js";
import { buggy } from "./buggy.js";
import { fixed } from "./fixed.js";

export default defineFault({
  id: "spark-25211",
  title: "A map-stage job never ends if its stage's retry has nothing to run",
  symptom: "hang",
  evidence: "source",
  fixedIn: "2.3.1",
  workaround: "Turn off spark.speculation, or adaptive execution.",
  scenarios: ["spark-25211"],
  buggy,
  fixed,
});
