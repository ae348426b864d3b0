import { InputError } from "@stagelab/scheduler";
import { at } from "./analysis/wording.js";
import type { SparkLog } from "./model/spark-log.js";

const ISO_TIME = /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d:?\d\d)?$/;
const MINUTE_MS = 60_000;

/** A time in Unix milliseconds. One without a zone is on the log's own clock, and is held as if in UTC. */
export interface Now {
  readonly time: number;
  readonly hasZone: boolean;
}

export function parseNow(now: Date | string): Now {
  const [, day, clock, zone] = (typeof now === "string" && ISO_TIME.exec(now.trim())) || [];
  const time =
    now instanceof Date ? now.getTime() : Date.parse(`${day}T${clock}${zone?.replace("UTC", "Z") ?? "Z"}`);
  if (Number.isNaN(time))
    throw new InputError(
      `now must be a time such as "2027-01-31 18:30:00", not ${JSON.stringify(String(now))}`,
    );
  return { time, hasZone: now instanceof Date || zone !== undefined };
}

/** Tells a log that has not ended what time it is. */
export function applyNow(log: SparkLog, { time, hasZone }: Now): void {
  if (log.stop) return;
  const needsZone = hasZone && log.source === "driver-log";
  const now = needsZone ? time - new Date(time).getTimezoneOffset() * MINUTE_MS : time;
  if (needsZone)
    log.notes.add(
      "The log's times were taken to be in this machine's zone. If they are not, give --now as the log would write it.",
    );
  if (now >= log.endTime && log.endTime > 24 * 60 * MINUTE_MS) log.now = now;
  else if (now < log.endTime)
    log.notes.add(`--now was not used: the log goes on past it, and ends${at(log, log.endTime)}.`);
  else log.notes.add("--now was not used: the log's lines have no date.");
}
