/** The limit is the setting `spark.stage.maxConsecutiveAttempts`. */
// @show fix-stage-attempts/src/index.ts: stageAttempts
export { fixStageAttempts as fixed } from "@stagelab/fix-stage-attempts";
