import type { Attempt, Workload } from "../../model/spark-log.js";
import { type Fields, fields, list, text } from "./fields.js";

/** The metrics of a shorter task are never reported, so they are not parsed. */
const LONG_TASK_MS = 10_000;
const BYTES_READ = /^internal\.metrics\.(?:input\.bytesRead|shuffle\.read\.(?:local|remote)BytesRead)$/;

const amount = (value: unknown): number => Number(value) || 0;

export function isLongestSoFar(attempt: Attempt, ms: number): boolean {
  return ms >= LONG_TASK_MS && ms > (attempt.longest?.ms ?? 0);
}

export function workloadIn(metrics: Fields): Workload {
  const shuffle = fields(metrics["Shuffle Read Metrics"]);
  return {
    readBytes:
      amount(shuffle["Remote Bytes Read"]) +
      amount(shuffle["Local Bytes Read"]) +
      amount(fields(metrics["Input Metrics"])["Bytes Read"]),
    spilledBytes: amount(metrics["Disk Bytes Spilled"]),
    cpuMs: amount(metrics["Executor CPU Time"]) / 1e6,
    gcMs: amount(metrics["JVM GC Time"]),
  };
}

export function bytesReadByStage(info: Fields): number {
  const totals = list(info.Accumulables).map(fields);
  return totals.reduce(
    (sum, total) => sum + (BYTES_READ.test(text(total.Name)) ? amount(total.Value) : 0),
    0,
  );
}
