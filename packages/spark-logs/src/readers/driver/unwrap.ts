import { isExceptionLine } from "../../errors/logged-error.js";
import { opensEntry } from "./entries.js";

const SAMPLE_LINES = 200;
const NARROWEST = 40;
const WIDEST = 300;
const TAB_STOP = 8;
const STARTS_AFRESH = /^(?:\s+at |\s+File "|\s+\.\.\. \d|Traceback|Driver stacktrace|$)/;

const widthOf = (line: string): number => line.length + (line.startsWith("\t") ? TAB_STOP - 1 : 0);
const mayContinue = (line: string): boolean =>
  !STARTS_AFRESH.test(line) && !opensEntry(line) && !line.startsWith("Caused by");

/** What joins a line to the next, or nothing if it ended by itself. */
type Joint = (line: string, next: string) => string | undefined;

/** A terminal breaks at its last column. Copying may drop a space that fell there. */
const atColumn =
  (width: number): Joint =>
  (line, next) => {
    if (!mayContinue(next)) return undefined;
    if (line.length === width || widthOf(line) === width) return "";
    return line.length === width - 1 && !isExceptionLine(next) ? " " : undefined;
  };

/** A mail client or an issue tracker breaks before the word that does not fit. */
const atWord =
  (width: number): Joint =>
  (line, next) => {
    if (!mayContinue(next) || widthOf(line) + 1 + next.search(/\s|$/) < width) return undefined;
    if (isExceptionLine(next) && !/(?::|due to) ?$/.test(line)) return undefined;
    return line.endsWith(" ") || !/\s/.test(line.trim()) ? "" : " ";
  };

/** Spark's own lines differ widely in length, so many that end at one margin were wrapped. */
function jointFor(sample: readonly string[]): Joint | undefined {
  const width = Math.max(...sample.map((line) => line.length));
  if (width < NARROWEST || width > WIDEST) return undefined;
  const breaks = (joint: Joint): string[] =>
    sample.filter((line, at) => joint(line, sample[at + 1] ?? "") !== undefined);
  const byWord = breaks(atWord(width)).length;
  const full = breaks(atColumn(width)).filter((line) => line.length === width).length;
  if (full >= 2 && full >= byWord / 2) return atColumn(width);
  return byWord >= Math.max(3, sample.length / 8) ? atWord(width) : undefined;
}

/** Joins lines that were wrapped for display. It decides from the first lines whether any were. */
export class Unwrapper {
  private sample: string[] | undefined = [];
  private joint: Joint | undefined;
  private pieces: string[] = [];

  constructor(private readonly deliver: (line: string) => void) {}

  push(line: string): void {
    if (this.sample) {
      if (this.sample.push(line) === SAMPLE_LINES) this.decide(this.sample);
    } else if (this.joint) {
      const last = this.pieces.at(-1);
      const joint =
        last === undefined || this.pieces.length > SAMPLE_LINES ? undefined : this.joint(last, line);
      if (joint === undefined) this.flush();
      this.pieces.push(joint ?? "", line);
    } else this.deliver(line);
  }

  flush(): void {
    if (this.sample) this.decide(this.sample);
    if (this.pieces.length > 0) this.deliver(this.pieces.join(""));
    this.pieces = [];
  }

  private decide(sample: readonly string[]): void {
    this.sample = undefined;
    this.joint = jointFor(sample);
    for (const line of sample) this.push(line);
  }
}
