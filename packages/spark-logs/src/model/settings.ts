import { QUOTED_SETTINGS } from "../errors/causes.js";
import { brief } from "../errors/text.js";
import type { SparkLog } from "./spark-log.js";

const SCHEDULING =
  /^spark\.(master|task\.(cpus|resource\..*)|stage\.max\w+|locality\.wait.*|shuffle\.service\.enabled|sql\.shuffle\.orderIndependentChecksum\..*|files\.fetchFailure\..*|scheduler\.barrier\..*|(blacklist|excludeOnFailure(\.taskAndStage)?|decommission|dynamicAllocation)\.enabled)$/;
const QUOTED: ReadonlySet<string> = new Set(QUOTED_SETTINGS);
const UNITS_MS: Readonly<Record<string, number>> = {
  us: 0.001,
  ms: 1,
  s: 1000,
  m: 6e4,
  min: 6e4,
  h: 36e5,
  d: 864e5,
};

export function keepSetting({ settings }: SparkLog, name: string, value: string): void {
  if (QUOTED.has(name) || SCHEDULING.test(name)) settings.set(brief(name), brief(value));
}

export function isEnabled(log: SparkLog, setting: string): boolean {
  return log.settings.get(setting)?.toLowerCase() === "true";
}

/** One of Spark's durations, such as "3s". `unitMs` is the unit of a bare number. */
export function millisecondsIn(duration: string, unitMs = 1): number {
  const [, amount = 0, unit] = /(\d+)\s*([a-z]*)/.exec(duration.toLowerCase()) ?? [];
  return Number(amount) * (UNITS_MS[unit ?? ""] ?? unitMs);
}

export const isOnKubernetes = ({ settings, id, executors }: SparkLog): boolean =>
  settings.get("spark.master")?.startsWith("k8s:") ??
  (id?.startsWith("spark-") ||
    executors.some(({ removal }) => /\bpod\b|The API gave|with exit code/i.test(removal?.reason ?? "")));

/** Whether tasks run inside the driver. */
export const isLocal = ({ executors }: SparkLog): boolean =>
  executors[0]?.id === "driver" && executors.length === 1;
