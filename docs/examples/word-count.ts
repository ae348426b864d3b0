// Prints the five commonest words of some text files: npx jiti word-count.ts FILE...
import { open } from "node:fs/promises";
import { defineJob, isExecutor, mapStage, resultStage, runJob } from "@stagelab/runtime";

const commonest = (counts: [string, number][]) =>
  counts.sort(([a, m], [b, n]) => n - m || a.localeCompare(b)).slice(0, 5);

const job = defineJob(import.meta.url, (files: string[]) => {
  const words = mapStage({
    name: "words",
    partitions: files.length,
    async run({ partition }) {
      const file = await open(files[partition] as string);
      const counts = new Map<string, number>();
      for await (const line of file.readLines()) {
        for (const word of line.toLowerCase().match(/\p{L}+/gu) ?? []) {
          counts.set(word, (counts.get(word) ?? 0) + 1);
        }
      }
      return counts;
    },
    combine: (a, b) => a + b,
  });
  return resultStage({
    name: "totals",
    partitions: 4,
    inputs: { words },
    run: ({ inputs }) => commonest([...inputs.words]),
  });
});

if (!isExecutor) {
  const partitions = await runJob(job, { params: process.argv.slice(2) });
  for (const [word, count] of commonest(partitions.flat())) console.log(`${count} ${word}`);
}
