/** `27/01/01 07:00:14`, `2027-01-01T07:00:14.123`, `2027-01-01 07:00:14,123`, or a time of day alone. */
const TIMESTAMP = /(?:(\d{4}|\d\d)[-/](\d\d)[-/](\d\d)[ T])?(\d\d):(\d\d):(\d\d)(?:[.,](\d{1,3}))?/g;
const LEVEL = /\b(?:INFO|WARN|ERROR|DEBUG)\b/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with ESC
const COLOUR = /\x1b\[[\d;]*m/g;
const PREFIX_CHARACTERS = 400;

function millisecondsOf([, year, month, day, hour, minute, second, fraction]: RegExpMatchArray): number {
  const date = year ? Date.UTC(Number(year.padStart(4, "20")), Number(month) - 1, Number(day)) : 0;
  const seconds = (Number(hour) * 60 + Number(minute)) * 60 + Number(second);
  return date + seconds * 1000 + Number(fraction?.padEnd(3, "0") ?? 0);
}

/** What `kubectl logs`, container runtimes, Compose, YARN's viewers, sbt and Airflow put before each line. */
const COLLECTOR =
  /^(?:\[pod\/\S+\] )?(?:\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d) (?:std(?:out|err) [FP] )?|[\w.-]+ +\| |\[(?:error|warn|info)\] |\[\d{4}-[^\]]+\] \{[\w.]+:\d+\} [A-Z]+ - )?/y;

/** One line of a driver's output, or several if JSON held them. */
export interface DriverLine {
  /** What a log collector added. It may hold the only time. */
  readonly prefix: string;
  readonly text: string;
}

function parseRecord(json: string): Record<string, unknown> {
  try {
    return JSON.parse(json);
  } catch {
    return {};
  }
}

const strings = (parts: readonly unknown[]): string[] => parts.filter((part) => typeof part === "string");

function withoutCollector(line: string): DriverLine {
  const plain = line.includes("\x1b") ? line.replace(COLOUR, "") : line;
  COLLECTOR.lastIndex = 0;
  COLLECTOR.test(plain);
  return { prefix: plain.slice(0, COLLECTOR.lastIndex), text: plain.slice(COLLECTOR.lastIndex) };
}

/** A line as plain text: without colours, and out of the JSON of structured logging or of a log shipper. */
export function plainLine(line: string): DriverLine {
  const brace = line.endsWith("}") ? line.indexOf('{"') : -1;
  if (brace < 0) return withoutCollector(line);
  const record = parseRecord(line.slice(brace));
  const message = record.msg ?? record.message ?? record.log ?? record.textPayload;
  if (typeof message !== "string") return withoutCollector(line);
  const time = record.ts ?? record["@timestamp"] ?? record.timestamp ?? record.time;
  if (record.level === undefined || record.logger === undefined) {
    const inner = plainLine(message.replace(/\r?\n$/, ""));
    return { prefix: `${strings([time])} ${inner.prefix}`, text: inner.text };
  }
  const { class: type, msg } = (record.exception ?? {}) as Record<string, unknown>;
  const exception = typeof type === "string" ? `\n${strings([type, msg]).join(": ")}` : "";
  return {
    prefix: "",
    text: `${strings([time, record.level, record.logger]).join(" ")}: ${message}${exception}`,
  };
}

/**
 * Reads the driver's own time from lines that may carry a collector's as well, perhaps in another zone.
 * Times have no zone here: they are taken as written.
 */
export class DriverClock {
  /** Which of a line's timestamps is the driver's, and its length. Learned from the scheduler's lines. */
  private slot = 0;
  private length = 0;
  /** The last line with a time, up to the end of that. Many lines share a second. */
  private lastHead = "\n";
  private lastTime = Number.NaN;

  /** `prefix` is all that comes before one of the scheduler's messages. */
  timeOfMessage(prefix: string): number {
    if (prefix.startsWith(this.lastHead)) return this.lastTime;
    const stamps = [...prefix.slice(0, PREFIX_CHARACTERS).matchAll(TIMESTAMP)];
    const own = stamps.at(-1);
    if (!own) return Number.NaN;
    this.slot = stamps.length - 1;
    this.length = own[0].length;
    this.lastHead = prefix.slice(0, own.index + own[0].length + 1);
    this.lastTime = millisecondsOf(own);
    return this.lastTime;
  }

  /** Any other line shows that the driver was still there, if it has the same layout. */
  timeOfOther(line: string): number {
    if (line.startsWith(this.lastHead)) return this.lastTime;
    const prefix = line.slice(0, PREFIX_CHARACTERS);
    if (!LEVEL.test(prefix)) return Number.NaN;
    const own = [...prefix.matchAll(TIMESTAMP)][this.slot];
    return own?.[0].length === this.length ? millisecondsOf(own) : Number.NaN;
  }
}
