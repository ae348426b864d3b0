import { SQL_START } from "./sql-events.js";

// Inside a JSON string each quote has a backslash, so these match only keys.
const DETAILS = Buffer.from(',"details":"');
const TIME_AFTER_PLAN = Buffer.from('},"time":');
const PROPERTIES = Buffer.from(',"Properties":{');
const EXECUTION_ID = Buffer.from('"spark.sql.execution.id":"');
const QUOTE = 0x22;
/** How the fields before `Properties` end, where that is last, as Spark writes it. */
const BEFORE_PROPERTIES: ReadonlyMap<string | undefined, RegExp> = new Map([
  ["SparkListenerJobStart", /"Stage Infos":.*"Stage IDs":\[[\d,]*\]$/],
  ["SparkListenerStageSubmitted", /\}$/],
]);

function withoutPlan(line: Buffer): string | undefined {
  const from = line.indexOf(DETAILS);
  const to = from < 0 ? -1 : line.lastIndexOf(TIME_AFTER_PLAN);
  return to > from ? line.toString("utf8", 0, from) + line.toString("utf8", to + 1) : undefined;
}

function withoutProperties(line: Buffer, before: RegExp): string | undefined {
  const from = line.indexOf(PROPERTIES);
  const head = from < 0 ? "" : line.toString("utf8", 0, from);
  if (!before.test(head)) return undefined;
  const id = line.indexOf(EXECUTION_ID, from);
  const kept = id < 0 ? "" : line.toString("latin1", id, line.indexOf(QUOTE, id + EXECUTION_ID.length) + 1);
  return `${head},"Properties":{${kept}}}`;
}

/** An event's JSON, less what is long and unused: a query's plan, and the settings that each job and stage repeat. */
export function jsonOf(name: string | undefined, line: Buffer): string {
  const before = BEFORE_PROPERTIES.get(name);
  return (
    (name === SQL_START ? withoutPlan(line) : before && withoutProperties(line, before)) ?? line.toString()
  );
}
