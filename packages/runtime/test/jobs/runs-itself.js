import { defineJob, resultStage, runJob } from "@stagelab/runtime";

const job = defineJob(import.meta.url, () => resultStage({ name: "one", partitions: 1, run: () => 1 }));
export default job;
await runJob(job);
