import { createRequire } from "node:module";
import { defineJob, mapStage, resultStage } from "@stagelab/runtime";

export const SALTED = { maps: 8, rowsEach: 1000, reducers: 32 };

/** Numbered rows go to reducers at random, as with a salt. */
export default defineJob(createRequire(import.meta.url).resolve("#live-salted-job"), () => {
  const { maps, rowsEach, reducers } = SALTED;
  const salted = mapStage({
    name: "salt",
    partitions: maps,
    *run({ partition }) {
      for (let row = 0; row < rowsEach; row++)
        yield [Math.floor(Math.random() * reducers), partition * rowsEach + row] as const;
    },
  });
  return resultStage({
    name: "collect",
    partitions: reducers,
    inputs: { salted },
    run: ({ inputs }) => Array.from(inputs.salted, ([, row]) => row),
  });
});
