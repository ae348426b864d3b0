import { once } from "node:events";
import { createRequire } from "node:module";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Variant } from "@stagelab/scheduler";
import { searchSeeds, type Tally } from "./search.js";

export interface Batch {
  readonly firstSeed: number;
  readonly runs: number;
}

/** Searches one batch of seeds at a time. */
export interface Searcher {
  search(batch: Batch): Promise<Tally>;
  close(): Promise<unknown>;
}

export function localSearcher(variant: Variant): Searcher {
  return {
    // Yields first, so that a signal or a worker's answer is heard between batches.
    search: ({ firstSeed, runs }) => setImmediate().then(() => searchSeeds(variant, firstSeed, runs)),
    close: async () => {},
  };
}

export function workerSearcher(variant: string): Searcher {
  const worker = new Worker(createRequire(import.meta.url).resolve("#explore-worker"), {
    workerData: variant,
  });
  return {
    async search(batch) {
      worker.postMessage(batch);
      const [tally] = await once(worker, "message");
      return tally as Tally;
    },
    close: () => worker.terminate(),
  };
}
