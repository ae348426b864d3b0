import { formatRanges } from "@stagelab/scheduler";
import { executorAt, type SparkLog } from "../model/spark-log.js";

const DAY_MS = 86_400_000;
const MAX_RANGES = 12;

export const RESTART = "Cancel the job and run it again.";
export const MUST_RESTART = `${RESTART} It will not recover by itself.`;

export const figure = (value: number): string => value.toLocaleString("en-US");

export const counted = (count: number, noun: string): string =>
  `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export function duration(ms: number): string {
  if (ms < 120_000) return `${Math.round(ms / 1000)} s`;
  return ms < 7_200_000 ? `${Math.round(ms / 60_000)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

/** " at 2027-01-01 07:00:25 UTC", or nothing if the log has no time there. A driver log's has no zone. */
export function at(log: SparkLog, time: number): string {
  const stamp: string | null = new Date(time).toJSON();
  if (stamp === null) return "";
  const text = stamp.slice(time < DAY_MS ? 11 : 0, 19).replace("T", " ");
  return ` at ${text}${log.source === "event-log" ? " UTC" : ""}`;
}

/** The first few items, and how many more there are. */
export function some(items: readonly string[], most: number): string {
  const more = items.length > most ? ` and ${figure(items.length - most)} more` : "";
  return items.slice(0, most).join(", ") + more;
}

export function partitionList(partitions: readonly number[]): string {
  const ranges = formatRanges(partitions).split(",");
  const rest = ranges.length > MAX_RANGES ? ", …" : "";
  return `partition${partitions.length === 1 ? "" : "s"} ${ranges.slice(0, MAX_RANGES).join(", ")}${rest}`;
}

export function executorName(log: SparkLog, position: number): string {
  const { id, host } = executorAt(log, position);
  return `executor ${id}${host && host !== id ? ` on ${host}` : ""}`;
}
