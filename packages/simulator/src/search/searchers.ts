import { on } from "node:events";
import { createRequire } from "node:module";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { playCampaign } from "./campaign.js";
import type { Tally, Target } from "./tally.js";

export interface CampaignOrder {
  readonly seed: number;
  readonly runs: number;
}

/** A `Target` by name or path, so that a worker thread can load it. */
export interface TargetNames {
  readonly variant: string;
  readonly against: string | undefined;
}

/** Plays one campaign at a time, and reports each batch of it. */
export interface Searcher {
  search(order: CampaignOrder): AsyncIterable<Tally>;
  close(): Promise<unknown>;
}

export function localSearcher(target: Target): Searcher {
  return {
    async *search({ seed, runs }) {
      for (const tally of playCampaign(target, seed, runs)) {
        // Let the event loop run between batches, to receive signals and the workers' messages.
        await setImmediate();
        yield tally;
      }
    },
    close: async () => {},
  };
}

export function workerSearcher(workerData: TargetNames): Searcher {
  const worker = new Worker(createRequire(import.meta.url).resolve("#explore-worker"), { workerData });
  return {
    async *search(order) {
      worker.postMessage(order);
      for await (const [tally] of on(worker, "message")) {
        if (tally === null) return;
        yield tally as Tally;
      }
    },
    close: () => worker.terminate(),
  };
}
