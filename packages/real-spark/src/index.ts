export { TRACE_FEATURES, type TraceFeature, type TraceRequest } from "@stagelab/simulator";
export { checkFaults, type FaultStatus } from "./check.js";
export { CannotPlay } from "./compile.js";
export { findSpark, folderOrRelease, getSpark, type SparkInstall, type SparkSource } from "./install.js";
export { fetchSpark } from "./maven.js";
export { RealSpark, type RealSparkOptions } from "./real-spark.js";
export type { Recording, SparkRecord, SparkResult } from "./recording.js";
