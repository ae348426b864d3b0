import { basename } from "node:path";
import type { Analysis } from "./analysis/analyse.js";
import { isWorseThanSuspect } from "./analysis/findings.js";
import { joined } from "./analysis/wording.js";
import type { SparkLog } from "./model/spark-log.js";

type Logs = readonly [SparkLog] | readonly [events: SparkLog, driver: SparkLog];

const agree = (a: string | undefined, b: string | undefined): boolean =>
  a === undefined || b === undefined || a === b;

/** YARN and Databricks keep a Python program's traceback apart from Spark's own lines. */
function isOutputOf(driver: SparkLog, output: SparkLog): boolean {
  const isOutput =
    output.source === "driver-log" && !output.hasBeginning && /^std(?:out|err)/.test(basename(output.file));
  return driver.source === "driver-log" && driver.hasBeginning && isOutput;
}

function addOutput(driver: SparkLog, output: SparkLog): void {
  const place = { seq: driver.journal.mark(), time: driver.stop?.time ?? driver.endTime };
  driver.driver.errors.push(...output.driver.errors.map((error) => ({ ...error, ...place })));
}

/** Groups logs that follow each other and tell of one application: its event log and its driver's. */
export async function* byApplication(logs: AsyncIterable<SparkLog>): AsyncGenerator<Logs> {
  let group: SparkLog[] = [];
  const ordered = (): Logs => group.sort((a) => (a.source === "event-log" ? -1 : 1)) as unknown as Logs;
  for await (const log of logs) {
    const [first, second] = group;
    const driver = group.find((each) => isOutputOf(each, log));
    if (driver) addOutput(driver, log);
    else if (
      first &&
      !second &&
      first.source !== log.source &&
      agree(first.id, log.id) &&
      agree(first.name, log.name)
    )
      group.push(log);
    else {
      if (first) yield ordered();
      group = [log];
    }
  }
  if (group.length > 0) yield ordered();
}

/** Each log has what the other lacks: the settings and the cores, or how the application was stopped. */
function share(events: SparkLog, driver: SparkLog): void {
  for (const [name, value] of events.settings) driver.settings.set(name, value);
  if (events.sparkVersion) driver.sparkVersion ??= events.sparkVersion;
  driver.name ??= events.name;
  driver.id ??= events.id;
  driver.attempt ??= events.attempt;
  if (events.stop) events.stop.by = driver.stop?.by;
}

/** An event log has the queries and the metrics. A driver log has the driver's own errors, and a live job's tail. */
function tellsMore(driver: Analysis, events: Analysis): boolean {
  const [own, other] = [driver.found[0], events.found[0]];
  if (events.verdict === "hung") return false;
  if (driver.verdict === "suspect") return events.verdict !== "aborted";
  if (
    driver.verdict === "hung" ||
    (!events.log.stop && driver.verdict !== "inconclusive" && driver.verdict !== "succeeded")
  )
    return true;
  if (!own?.verdict || own.finding.handled) return false;
  return (
    !other?.verdict ||
    other.finding.handled === true ||
    other.finding.kind === "unfinished-query" ||
    own.finding.stage === null
  );
}

export function analyseTogether([first, driver]: Logs, analyse: (log: SparkLog) => Analysis): Analysis {
  if (!driver) return analyse(first);
  share(first, driver);
  const [ofEvents, ofDriver] = [analyse(first), analyse(driver)];
  const chosen = tellsMore(ofDriver, ofEvents) ? ofDriver : ofEvents;
  // Each kind of log shows some wrong results that the other does not.
  const suspects = (chosen === ofDriver ? ofEvents : ofDriver).found.filter(
    ({ verdict }) => verdict === "suspect",
  );
  const unseen = suspects.filter(
    ({ finding }) =>
      !chosen.found.some((each) => each.verdict === "suspect" && each.finding.job === finding.job),
  );
  const kind = chosen === ofDriver ? "driver log" : "event log";
  const notes = chosen.notes.filter((note) => !note.endsWith("add its driver log."));
  return {
    ...chosen,
    verdict: unseen.length > 0 && !isWorseThanSuspect(chosen.verdict) ? "suspect" : chosen.verdict,
    summary: joined(chosen.summary, unseen[0]?.headline),
    found: [...chosen.found, ...unseen],
    notes: [
      ...notes,
      `Both logs of the application were read. This account follows the ${kind}, which tells more.`,
    ],
  };
}
