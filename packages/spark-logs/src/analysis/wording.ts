import { formatCount, formatRanges } from "@stagelab/scheduler";
import type { QUOTED_SETTINGS } from "../errors/causes.js";
import { shortened } from "../errors/text.js";
import type { Query, Stream } from "../model/application.js";
import { executorAt, type Job, type SparkLog } from "../model/spark-log.js";
import { UNKNOWN } from "../model/task-table.js";

const DAY_MS = 86_400_000;
const MAX_RANGES = 12;
const MAX_EXECUTORS = 4;
const MAX_DESCRIPTION = 120;
const BYTE_UNITS = ["bytes", "KiB", "MiB", "GiB", "TiB"];

export const RESTART = "Cancel the job and run it again.";
export const MUST_RESTART = `${RESTART} It will not recover by itself.`;

export const sentence = (text: string): string => (/[.!?…]$/.test(text) ? text : `${text}.`);

export const joined = (...sentences: (string | false | undefined)[]): string =>
  sentences.filter(Boolean).join(" ");

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 120_000) return `${Math.round(ms / 1000)} s`;
  if (ms < 600_000) return `${Math.floor(ms / 60_000)} min ${Math.floor(ms / 1000) % 60} s`;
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
  const more = items.length > most ? ` and ${formatCount(items.length - most)} more` : "";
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

/** The executors that ran those tasks. */
export function executorList(log: SparkLog, rows: readonly number[]): string {
  return some(
    [...new Set(rows.map((row) => executorName(log, log.tasks.executor[row] as number)))],
    MAX_EXECUTORS,
  );
}

export function bytes(count: number): string {
  const unit = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log2(Math.max(1, count)) / 10));
  return `${Number((count / 1024 ** unit).toFixed(unit > 0 ? 1 : 0))} ${BYTE_UNITS[unit]}`;
}

export const knownPartition = (partition: number): number | undefined =>
  partition === UNKNOWN ? undefined : partition;

export function taskName({ tasks }: SparkLog, row: number): string {
  const [index, partition] = [tasks.index[row], tasks.partition[row]];
  return `task ${index}${partition === index || partition === UNKNOWN ? "" : ` (partition ${partition})`}`;
}

export const jobName = (job: Job | undefined): string => (job && job.id >= 0 ? `Job ${job.id}` : "A job");

export const failedIn = (job: Job | undefined, stage: number | undefined): string =>
  `${jobName(job)} failed${stage === undefined ? "" : ` in stage ${stage}`}`;

export const stuckIn = (job: Job | undefined, stage: number, fault: string | undefined): string =>
  `${jobName(job)} is stuck in stage ${stage}${fault ? `, on the known Spark hang ${fault}` : ""}.`;

export const streamName = ({ name }: Stream): string => `streaming query ${name}`;

export function queryName({ id, description, stream }: Query): string {
  return stream
    ? streamName(stream)
    : `query ${id}${description ? ` (${shortened(description, MAX_DESCRIPTION)})` : ""}`;
}

/** A setting's name, with its value if the log has that. */
export function quoted({ settings }: SparkLog, setting: (typeof QUOTED_SETTINGS)[number]): string {
  return settings.has(setting) ? `${setting} (now ${settings.get(setting)})` : setting;
}
