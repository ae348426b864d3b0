/** An error in the input is caught. It kills the child, and the task's next read throws that same error. */
// @show fix-pipe/src/pipe-run.ts: this.writer.run, fail, interrupt, if (this.failure)
export { fixPipe as fixed } from "@stagelab/fix-pipe";
