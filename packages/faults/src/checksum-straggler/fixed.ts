export { fixRollback as fixed } from "@stagelab/fix-rollback";
