/** Every changed checksum rolls back the stages that read the old output, whichever job or attempt it comes from. */
// @show fix-rollback/src/rollback-on-change.ts: outputRegistered
export { fixRollback as fixed } from "@stagelab/fix-rollback";
