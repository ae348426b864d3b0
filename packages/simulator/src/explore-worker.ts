import { parentPort, workerData } from "node:worker_threads";
import { loadVariant } from "@stagelab/variants";
import { searchSeeds } from "./explore/search.js";
import type { Batch } from "./explore/searchers.js";

const variant = await loadVariant(workerData as string);
parentPort?.on("message", ({ firstSeed, runs }: Batch) =>
  parentPort?.postMessage(searchSeeds(variant, firstSeed, runs)),
);
