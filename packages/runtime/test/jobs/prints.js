import { defineJob, isExecutor, resultStage, runJob } from "@stagelab/runtime";

function run() {
  for (let line = 0; line < 20_000; line++) console.log("more than a pipe can hold");
}

const job = defineJob(import.meta.url, () => resultStage({ name: "print", partitions: 1, run }));
export default job;
if (!isExecutor) await runJob(job);
