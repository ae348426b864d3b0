import { createRequire } from "node:module";
import { defineJob, mapStage, resultStage } from "@stagelab/runtime";

export interface WordCount {
  readonly documents: number;
  /** The partitions of a middle stage that counts. With 0 there is none, and the result stage pipes its words. */
  readonly counters: number;
}

export const RESULT_PARTITIONS = 2;

/** Document n has the word `w1` once, `w2` twice and so on up to `w20`, and one word of its own. */
export function wordsOf(document: number): string[] {
  const common = Array.from({ length: 20 }, (_, index) => Array<string>(index + 1).fill(`w${index + 1}`));
  return [...common.flat(), `only${document}`];
}

export function count(words: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

function* keysOf(records: Iterable<[string, unknown]>): Generator<string> {
  for (const [key] of records) yield key;
}

const module = createRequire(import.meta.url).resolve("#live-word-count-job");

export default defineJob(module, ({ documents, counters }: WordCount) => {
  const split = mapStage({
    name: "split",
    partitions: documents,
    run: ({ partition }) => wordsOf(partition).map((word) => [word, 1] as const),
  });
  const last = { name: "collect", partitions: RESULT_PARTITIONS };
  if (counters === 0) {
    return resultStage({
      ...last,
      inputs: { split },
      async run({ inputs, pipe }) {
        const sorted: string[] = [];
        for await (const word of pipe(keysOf(inputs.split), "sort")) sorted.push(word);
        return [...count(sorted)];
      },
    });
  }
  const counts = mapStage({
    name: "count",
    partitions: counters,
    inputs: { split },
    run: ({ inputs }) => count(keysOf(inputs.split)),
  });
  return resultStage({ ...last, inputs: { counts }, run: ({ inputs }) => [...inputs.counts] });
});
