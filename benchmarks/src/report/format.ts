import { formatCount } from "@stagelab/scheduler";
import type { Machine } from "../results/results.js";

export const threeDigits = (value: number): string =>
  value.toLocaleString("en-US", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });

export const formatMs = (ms: number): string =>
  ms >= 999.5 ? `${threeDigits(ms / 1000)} s` : `${threeDigits(ms)} ms`;

export const formatSpread = (spread: number | null, median: number): string =>
  spread === null ? "-" : `±${((100 * spread) / median).toFixed(1)}%`;

export function formatRatio(ms: number, referenceMs: number): string {
  return ms <= referenceMs
    ? `${threeDigits(referenceMs / ms)}x faster`
    : `${threeDigits(ms / referenceMs)}x slower`;
}

export function describeOutcome({
  outcome,
  stranded,
}: {
  outcome: string;
  stranded?: number | undefined;
}): string {
  if (outcome === "hung") return `hung, ${formatCount(stranded ?? 0)} stranded`;
  return outcome === "failed" ? "FAILED" : outcome.replace("-", " ");
}

export const describeMachine = ({ cpu, cores, memoryGiB, platform, node }: Machine): string =>
  `${cpu}, ${cores} cores, ${memoryGiB} GiB, ${platform}, Node ${node}`;
