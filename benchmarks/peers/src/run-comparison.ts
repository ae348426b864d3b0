import { createRequire } from "node:module";
import { askFreshProcess, type Summary } from "@stagelab/benchmarks";
import type { Comparison } from "./comparison.js";
import type { Sparks } from "./spark.js";

export interface PeerRequest {
  readonly comparison: string;
  readonly contender: string;
  readonly quick: boolean;
  readonly sparks: Sparks;
}

type Standing = { readonly name: string; readonly versus: string | undefined } & (
  | (Summary & {
      readonly outcome: "finished";
      /** This cost over that of `versus`. */
      readonly ratio?: number;
    })
  | { readonly outcome: "failed"; readonly detail: string }
);

export interface ComparisonResult extends Pick<Comparison, "name" | "summary" | "unit" | "size" | "notes"> {
  readonly contenders: readonly Standing[];
}

const PROCESS = { timeoutSeconds: 900, nodeFlags: ["--expose-gc"] };

export async function runComparison(
  { name, summary, unit, size, smallSize, notes, contenders }: Comparison,
  { quick, sparks }: Pick<PeerRequest, "quick" | "sparks">,
): Promise<ComparisonResult> {
  const entry = createRequire(import.meta.url).resolve("#peer-process");
  const measured: Standing[] = [];
  for (const { name: contender, versus } of contenders) {
    const request: PeerRequest = { comparison: name, contender, quick, sparks };
    const reply = await askFreshProcess<Summary>(entry, request, PROCESS);
    const who = { name: contender, versus };
    measured.push(
      reply.ok
        ? { ...who, outcome: "finished", ...reply.value }
        : { ...who, outcome: "failed", detail: reply.reason },
    );
  }
  const standings = measured.map((peer) => {
    const ours = measured.find((other) => other.name === peer.versus);
    if (peer.outcome !== "finished" || ours?.outcome !== "finished") return peer;
    return { ...peer, ratio: peer.median / ours.median };
  });
  return { name, summary, unit, size: quick ? smallSize : size, notes, contenders: standings };
}
