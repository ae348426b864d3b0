// Parsing is most of the cost of a log of small jobs, so what is long and unused is cut from an event's text first.
// Inside a JSON string each quote has a backslash, so the texts searched for here match only keys. A search is
// fastest for a text whose first character is rare, so most leave out the key's opening quote.
import { SQL_START } from "./sql-events.js";

const DETAILS = Buffer.from(',"details":"');
const TIME_AFTER_PLAN = Buffer.from('},"time":');
const PROPERTIES = Buffer.from('Properties":{');
const EXECUTION_ID = Buffer.from('"spark.sql.execution.id":"');
const QUOTE = 0x22;
const RDDS = 'RDD Info":[{"RDD ID":';
const LEVEL = 'DeterministicLevel":"';
const AFTER_TOTALS = /^\](?:,"[\w ]+":\w+)*\}\}$/;

function withoutPlan(line: Buffer): string | undefined {
  const from = line.indexOf(DETAILS);
  const to = from < 0 ? -1 : line.lastIndexOf(TIME_AFTER_PLAN);
  return to > from ? line.toString("utf8", 0, from) + line.toString("utf8", to + 1) : undefined;
}

/** `endsBefore` is true of the fields before `Properties` if that is the last, as Spark writes it. */
function withoutProperties(line: Buffer, endsBefore: (head: string) => boolean): string | undefined {
  const from = line.indexOf(PROPERTIES);
  const head = from < 0 ? "" : withoutRdds(line.toString("utf8", 0, from - ',"'.length));
  if (!endsBefore(head)) return undefined;
  const id = line.indexOf(EXECUTION_ID, from);
  const kept = id < 0 ? "" : line.toString("latin1", id, line.indexOf(QUOTE, id + EXECUTION_ID.length) + 1);
  return `${head},"Properties":{${kept}}}`;
}

/** Of each stage's RDDs, keeps the first one's id and determinism, and whether any is a barrier. */
function withoutRdds(json: string): string {
  let kept = "";
  let from = 0;
  for (let start = json.indexOf(RDDS); start >= 0; start = json.indexOf(RDDS, from)) {
    const end = json.indexOf('}],"Parent IDs":', start);
    if (end < 0) break;
    const rdds = json.slice(start, end);
    const at = rdds.indexOf(LEVEL);
    const level = at < 0 ? "" : `,"${rdds.slice(at, rdds.indexOf('"', at + LEVEL.length) + 1)}`;
    const barrier = rdds.includes('Barrier":true') ? ',"Barrier":true' : "";
    kept += json.slice(from, Math.min(json.indexOf(",", start), end)) + level + barrier;
    from = end;
  }
  return kept + json.slice(from);
}

function withoutTotals(json: string): string {
  const completed = json.indexOf('Completion Time":');
  const from = completed < 0 ? -1 : json.indexOf('Accumulables":[', completed);
  const rest = json.slice(json.lastIndexOf("]"));
  const isLast = from >= 0 && AFTER_TOTALS.test(rest) && json.lastIndexOf('"Parent IDs":', from) >= 0;
  return isLast ? `${withoutRdds(json.slice(0, from))}Accumulables":[${rest}` : json;
}

const endsJobStart = (head: string): boolean => /"Stage Infos":.*"Stage IDs":\[[\d,]*\]$/.test(head);
const endsStageInfo = (head: string): boolean => head.endsWith("}");

const TRIMS = new Map<string | undefined, (line: Buffer) => string | undefined>([
  [SQL_START, withoutPlan],
  ["SparkListenerJobStart", (line) => withoutProperties(line, endsJobStart)],
  ["SparkListenerStageSubmitted", (line) => withoutProperties(line, endsStageInfo)],
  ["SparkListenerStageCompleted", (line) => withoutTotals(line.toString())],
]);

/** An event's JSON, less a query's plan, a job's or stage's settings, and a stage's accumulated totals and most of its RDDs. */
export const jsonOf = (name: string | undefined, line: Buffer): string =>
  TRIMS.get(name)?.(line) ?? line.toString();
