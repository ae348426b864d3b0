export { fixPipe as fixed } from "@stagelab/fix-pipe";
