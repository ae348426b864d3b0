import * as fs from "node:fs";
import { defineJob, mapStage, resultStage } from "@stagelab/runtime";

// Lets a test write its stages in place: the driver and the executors both build them from the function's text.
export default defineJob(import.meta.url, ({ source, params }) =>
  new Function(`return ${source}`)()({ mapStage, resultStage, fs, ...params }),
);
