import { fitGrowth } from "../src/results/growth.js";

const machine = { cpu: "Test CPU", cores: 2, memoryGiB: 8, platform: "linux-x64", node: "v20.19.0" };
const usual = {
  workload: "submit",
  variant: "baseline",
  tasks: 1000,
  outcome: "finished",
  samples: 9,
  medianMs: 100,
  spreadMs: 1,
};

/** A made-up run. Each result gives what differs from `usual`. */
export function runOf(...changes) {
  const results = changes.map((change) => ({ ...usual, ...change }));
  return { version: 1, machine, results, growth: fitGrowth(results) };
}
