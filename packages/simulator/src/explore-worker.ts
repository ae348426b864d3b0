import { parentPort, workerData } from "node:worker_threads";
import { loadVariant } from "@stagelab/variants";
import { playCampaign } from "./search/campaign.js";
import type { CampaignOrder, TargetNames } from "./search/searchers.js";

const { variant, against } = workerData as TargetNames;
const target = {
  subject: await loadVariant(variant),
  against: against === undefined ? undefined : await loadVariant(against),
};
parentPort?.on("message", ({ seed, runs }: CampaignOrder) => {
  for (const tally of playCampaign(target, seed, runs)) parentPort?.postMessage(tally);
  parentPort?.postMessage(null);
});
