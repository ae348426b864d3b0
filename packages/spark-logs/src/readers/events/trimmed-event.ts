import { SQL_START } from "./sql-events.js";

const DETAILS = Buffer.from(',"details":"');
/** Inside a JSON string each quote has a backslash, so this is a key. */
const TIME_AFTER_PLAN = Buffer.from('},"time":');

/** An event's JSON. A query's plan, which may run to hundreds of megabytes, is left out. */
export function jsonOf(name: string | undefined, line: Buffer): string {
  const from = name === SQL_START ? line.indexOf(DETAILS) : -1;
  const to = from < 0 ? -1 : line.lastIndexOf(TIME_AFTER_PLAN);
  return to > from ? line.toString("utf8", 0, from) + line.toString("utf8", to + 1) : line.toString();
}
