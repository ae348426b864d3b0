import { frameIn, TOP_FRAMES } from "./frames.js";
import { brief, lossReason, oneLine, shortened } from "./text.js";

/** What matters in a stack trace, a traceback or an abort message. */
export interface LoggedError {
  /** The deepest cause that says anything. */
  readonly root: string;
  /** The other exceptions of the chain, outermost first, without those that only pass one on. */
  readonly wrappers: readonly string[];
  /** The user's own file and line, nearest to the root. */
  readonly location: string | undefined;
  /** Where the JVM threw the root, innermost first. */
  readonly frames: readonly string[];
  /** Whether the root came through `location`. On the JVM that may yet be a connector's file. */
  readonly isAtLocation: boolean;
  /** Whether `location` is Python's, or in the package of the program's `main`. */
  readonly isOwnLocation: boolean;
  /** PySpark passes a task's error on without the scheduler's words, but says where it came from. */
  readonly isFromWorker: boolean;
  /** The scheduler's own words, on one line, if the text holds them. */
  readonly abort: string | undefined;
}

interface Link {
  text: string;
  location?: string | undefined;
  readonly frames: string[];
}

export const ABORT_OPENING = "Job aborted due to stage failure:";
const ABORT = /Job\s+aborted\s+due\s+to\s+stage\s+failure:/;
/** Where the scheduler's words end and the task's error begins. */
const TASK_ERROR_FOLLOWS =
  /\(TID\s+\d+[\s\S]{0,300}?\):\s|finished\s+unsuccessfully\.\s|recent\s+failure\s+reason:\s(?!\s*Stage\s+failed\s+because)|exception\s+while\s+getting\s+task\s+result:\s/i;
const THROWABLE = String.raw`(?:[\w$]+\.)*[A-Z]?[\w$]*(?:Error|Exception|Throwable|Interrupt|CheckFailed)(?:\$\w+)?`;
const LEAD_IN = '(?:Caused by: ?|Cause: |: |E {3}|Exception in thread "[^"]*" )';
const EXCEPTION_LINE = new RegExp(String.raw`^\s*${LEAD_IN}?(${THROWABLE}(?::.*|$))|^\s*Caused by: (\S.*)`);
const PYTHON_EXCEPTION_LINE = /^[A-Za-z_][\w.]*(?::.*)?$/;
const PYTHON_CHAIN =
  /^\s*(?:During handling of the above exception|The above exception was the direct cause)/;
const PASSES_ONE_ON =
  /Traceback \(most recent call last\)|An error occurred while calling|Job aborted\.?$|Exception thrown in (?:awaitResult|Future\.get)|(?:Python|InvocationTarget|Execution)Exception:?$|thrown from (?:the Python worker|a UDF)|Driver stacktrace/;
const JVM_SOURCE = /\.(?:scala|java|kt|groovy|clj):\d+$/;
const MAX_WRAPPERS = 4;
/** The cause of a longer trace is at one of its ends. */
const MAX_TRACE = 200_000;

export const isExceptionLine = (line: string): boolean => EXCEPTION_LINE.test(line);

/** Undoes what log viewers do to a trace: its line breaks escaped, or turned into spaces. */
function linesOf(text: string): string[] {
  return (
    text
      .replace(
        /(?:\\r)?\\n(?:\\t)?(?=at |Caused by|\s*File |[\w.]+(?:Error|Exception)\b)|(?<=\S)[ \t]+(?=Caused by: |at [\w$./]+\([\w$ .:]+\))/g,
        "\n",
      )
      // Beeline puts its own words before the exception.
      .replace(/^Error: [^:\n]+: (?=[\w.]+Exception)/, "")
      .split("\n")
      .map((line) => line.trimEnd())
  );
}

/** The exceptions in the text, outermost first. Java prints the root last, and Python first. */
function chainIn(text: string): Link[] {
  const seen = new Map<string, Link>();
  const segments: Link[][] = [[]];
  let current: Link | undefined;
  let traceback: { location?: string | undefined } | undefined;
  let previous = "";
  for (const line of linesOf(text)) {
    const frame = frameIn(line);
    const [, named, caused] = (!frame && EXCEPTION_LINE.exec(line)) || [];
    const header =
      named ??
      caused ??
      (traceback && PYTHON_EXCEPTION_LINE.test(line) && line.includes(".") ? line : undefined);
    if (frame?.language === "python") traceback = { location: frame.userLocation ?? traceback?.location };
    else if (frame && current) {
      current.location ??= frame.userLocation;
      if (current.frames.length < TOP_FRAMES) current.frames.push(brief(line).slice("at ".length));
    } else if (PYTHON_CHAIN.test(line)) segments.unshift([]);
    else if (line.startsWith("Driver stacktrace:")) current = undefined;
    else if (header !== undefined || (seen.size === 0 && !traceback && line.trim() !== "")) {
      const link = { text: (header ?? line).trim(), location: traceback?.location, frames: [] };
      current = seen.get(link.text) ?? link;
      if (current === link) segments[0]?.push(link);
      seen.set(link.text, current);
      traceback = undefined;
    } else if (current && previous.endsWith("was called from")) current.location ??= line.trim();
    else if (current?.text.endsWith(":") && !traceback && !PASSES_ONE_ON.test(current.text))
      current.text += ` ${line.trim()}`.trimEnd();
    previous = line;
  }
  return segments.flat();
}

/** The deepest, unless it is a bare `EOFException`, or the one that wraps it says the same and more. */
function rootOf(chain: readonly Link[]): Link | undefined {
  const position = chain.findLastIndex(({ text }) => /\s/.test(text));
  const [wrapper, deepest] = [chain[position - 1], chain[position]];
  if (!deepest) return chain.at(-1);
  const [type] = deepest.text.split(": ", 1) as [string];
  const saysMore =
    wrapper?.text.startsWith(`${type}: `) && wrapper.text.endsWith(deepest.text.slice(type.length));
  return saysMore ? wrapper : deepest;
}

function describeLoss(text: string): LoggedError["root"] {
  const reason = text.split(/\sReason:/)[1]?.split("Driver stacktrace:")[0];
  return `ExecutorLostFailure: ${lossReason(reason ?? "")}`;
}

/** The scheduler's words, and the error that they quote. */
function splitAbort(text: string): { abort?: string; before: string; error: string } {
  const start = text.search(ABORT);
  if (start < 0) return { before: "", error: text };
  const rest = text.slice(start);
  const follows = TASK_ERROR_FOLLOWS.exec(rest.slice(0, 2000));
  const before = text.slice(0, start);
  if (!follows) {
    const error = rest.replace(ABORT, "").trimStart();
    const words = error.split(
      /\n(?=\s*(?:at |Caused by|Serialization stack|Driver stacktrace|Most recent|$))/,
      1,
    )[0] as string;
    return { abort: `${ABORT_OPENING} ${shortened(oneLine(words))}`, before, error };
  }
  const end = follows.index + follows[0].length;
  return { abort: shortened(oneLine(rest.slice(0, end))), before, error: rest.slice(end) };
}

function isInMainsPackage(text: string, location: string): boolean {
  const lines = text.split("\n");
  const ownerOf = (line = ""): string | undefined => /at ((?:[a-z]\w*\.){0,2})/.exec(line)?.[1];
  const owner = ownerOf(lines.find((line) => line.includes(`(${location})`)));
  return lines.some((line) => line.includes(".main(") && ownerOf(line) === owner);
}

export function parseError(whole: string): LoggedError {
  const text =
    whole.length > 2 * MAX_TRACE ? `${whole.slice(0, MAX_TRACE)}\n${whole.slice(-MAX_TRACE)}` : whole;
  const { abort, before, error } = splitAbort(text);
  const isLoss = /^\s*ExecutorLostFailure/.test(error);
  const chain = isLoss ? [{ text: describeLoss(error), frames: [] }] : chainIn(error);
  const telling = chain.filter((link) => !PASSES_ONE_ON.test(link.text) && !ABORT.test(link.text));
  const root = rootOf(telling);
  const located = [...chainIn(before), ...chain, ...(root ? [root] : [])].flatMap(
    (link: Link) => link.location ?? [],
  );
  // Below a Python program, the JVM runs only libraries.
  const location = located.findLast((each) => !JVM_SOURCE.test(each)) ?? located.at(-1);
  return {
    root: brief(root?.text ?? chain[0]?.text ?? abort ?? ""),
    wrappers: telling
      .filter((link) => link !== root)
      .slice(-MAX_WRAPPERS)
      .map((link) => brief(link.text)),
    location: location && brief(location),
    frames: root?.frames ?? [],
    isAtLocation:
      location !== undefined &&
      location === root?.location &&
      !/^(?:pyspark|py4j|org\.apache\.spark)\.|^\[/.test(root.text),
    isOwnLocation: location !== undefined && (!JVM_SOURCE.test(location) || isInMainsPackage(text, location)),
    isFromWorker: /thrown from (?:the Python worker|a UDF)|^\s*Driver stacktrace:/m.test(text),
    abort,
  };
}

/** An error of one line, which needs no parsing. */
export const plainError = (root: string): LoggedError => ({
  root,
  wrappers: [],
  frames: [],
  location: undefined,
  isAtLocation: false,
  isOwnLocation: false,
  isFromWorker: false,
  abort: undefined,
});
