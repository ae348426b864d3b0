export { fixStageAttempts as fixed } from "@stagelab/fix-stage-attempts";
