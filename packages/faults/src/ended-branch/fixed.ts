/** The scheduler remembers which stages have read each shuffle for as long as it keeps their outputs. */
// @show fix-rollback/src/lineage.ts: invalidate
export { fixRollback as fixed } from "@stagelab/fix-rollback";
