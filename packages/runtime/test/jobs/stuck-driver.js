import { runJob } from "@stagelab/runtime";
import inline from "./inline.js";

// Prints the id of each process of a job that never ends: one task spins, and one waits on a piped child.
const build = ({ mapStage, resultStage, fs }) =>
  resultStage({
    name: "stuck",
    partitions: 2,
    inputs: { some: mapStage({ name: "some", partitions: 2, run: () => [["a", 1]] }) },
    async run({ partition, pipe }) {
      if (partition === 0) {
        fs.writeSync(1, `${process.pid}\n`);
        for (;;);
      }
      for await (const pids of pipe([], "sh", ["-c", "sleep 1000 & echo $$; echo $!; echo $PPID; wait"])) {
        fs.writeSync(1, `${pids}\n`);
      }
    },
  });

await runJob(inline, { params: { source: String(build) }, executors: 2, scratchDirectory: process.argv[2] });
