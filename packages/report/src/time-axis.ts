import { formatMs, HOUR, MINUTE, SECOND } from "./format.js";
import type { Timeline } from "./timeline.js";

type Clock = Pick<Timeline, "unit" | "drain" | "origin" | "zoneUnknown">;

export interface Tick {
  readonly time: number;
  readonly label: string;
}

const DAY = 24 * HOUR;
const CLOCK_INTERVALS = [
  ...[SECOND, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((count) => count * unit)),
  ...[1, 2, 3, 6, 12, 24].map((count) => count * HOUR),
];

/** The first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `least`. */
export function decimalInterval(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

function tickInterval({ unit, origin }: Clock, least: number): number {
  if (unit === "steps") return decimalInterval(Math.max(least, 1));
  if (least < SECOND) return decimalInterval(Math.max(least, origin === undefined ? 0.001 : 1));
  return CLOCK_INTERVALS.find((interval) => interval >= least) ?? DAY * decimalInterval(least / DAY);
}

const utc = (unixMs: number) => new Date(unixMs).toISOString().replace("T", " ");

const zoneOf = ({ zoneUnknown }: Clock): string => (zoneUnknown ? "" : " UTC");

export function formatMoment(clock: Clock, time: number): string {
  const { unit, origin, drain = Number.POSITIVE_INFINITY } = clock;
  if (time >= drain) return time === drain ? "the drain" : `round ${time - drain} of the drain`;
  if (unit === "steps") return `step ${time}`;
  return origin === undefined ? formatMs(time) : utc(origin + time).slice(0, -1) + zoneOf(clock);
}

function tickLabel(clock: Clock, time: number, interval: number, first: boolean): string {
  if (clock.unit === "steps" && !first) return String(time);
  if (clock.unit === "steps" || clock.origin === undefined) return formatMoment(clock, time);
  const [from, to] = interval >= 6 * HOUR ? [5, 16] : [11, interval < SECOND ? 23 : 19];
  return utc(clock.origin + time).slice(from, to) + (first ? zoneOf(clock) : "");
}

/** The multiples of `interval` from `from` to `to`, where they are counted from `zero`. */
function multiples(interval: number, zero: number, from: number, to: number): number[] {
  const times: number[] = [];
  for (let index = Math.ceil((from - zero) / interval); zero + index * interval <= to; index++)
    times.push(zero + index * interval);
  return times;
}

/** About `most` ticks or fewer, at round times. With an origin they are round on the wall clock. */
export function timeTicks(clock: Clock, from: number, to: number, most: number): Tick[] {
  if (to <= from) return [];
  const { origin = 0, drain = Number.POSITIVE_INFINITY } = clock;
  const least = (to - from) / most;
  let interval = tickInterval(clock, least);
  const roundTimes = (): number[] => multiples(interval, -origin, from, Math.min(to, drain - 0.6 * least));
  let times = roundTimes();
  // One tick gives no scale. A narrow axis then takes those of a finer interval for which it has room.
  if (times.length < 2 && clock.unit !== "steps") {
    interval = tickInterval(clock, (to - from) / 8);
    times = roundTimes().filter((_, index) => index % Math.ceil(least / interval) === 0);
  }
  const ticks = times.map((time, index) => ({ time, label: tickLabel(clock, time, interval, index === 0) }));
  for (const time of drain <= to ? multiples(interval, drain, Math.max(from, drain), to) : [])
    ticks.push({
      time,
      label: time === drain ? "drain" : `${ticks.length === 0 ? "drain " : ""}+${time - drain}`,
    });
  return ticks;
}
