import { createRequire } from "node:module";
import { defineJob, mapStage, resultStage } from "@stagelab/runtime";
import { double } from "./processes-task.js";

type Shape =
  | { readonly kind: "tasks"; readonly tasks: number; readonly durations: readonly number[] }
  /** Each map task sends one record of `bytes` to each reducer, which returns the bytes that it received. */
  | { readonly kind: "shuffle"; readonly width: number; readonly bytes: number };

export default defineJob(createRequire(import.meta.url).resolve("#processes-job"), (shape: Shape) => {
  if (shape.kind === "tasks") {
    return resultStage({
      name: "double",
      partitions: shape.tasks,
      run: ({ partition }) => double({ index: partition, ms: shape.durations[partition] ?? 0 }),
    });
  }
  const { width, bytes } = shape;
  const scatter = mapStage({
    name: "scatter",
    partitions: width,
    *run() {
      const text = "x".repeat(bytes);
      for (let key = 0; key < width; key++) yield [key, text];
    },
  });
  return resultStage({
    name: "gather",
    partitions: width,
    inputs: { scatter },
    run({ inputs }) {
      let received = 0;
      for (const [, text] of inputs.scatter) received += text.length;
      return received;
    },
  });
});
