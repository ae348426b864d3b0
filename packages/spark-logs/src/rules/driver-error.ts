import { wasCancelled } from "../analysis/cancellations.js";
import { errorHeadline } from "../analysis/explain-error.js";
import type { Failure } from "../analysis/findings.js";
import { at } from "../analysis/wording.js";
import { plainError } from "../errors/logged-error.js";
import type { DriverError } from "../model/application.js";
import type { SparkLog } from "../model/spark-log.js";
import { reportedError } from "./reported-error.js";

/** What an application's calls throw once Spark is stopping, or their job has been cancelled. */
const AFTERMATH =
  /Job \d+ cancelled|shut ?down|Master removed|stopped SparkContext|Py4J(?:Network)?Error|ConnectionRe(?:fused|set)Error|KeyboardInterrupt|InterruptedException/;
/** A Python program that lives on this long after a traceback had caught the exception. */
const OUTLIVED_MS = 60_000;

function wasSurvived(log: SparkLog, { seq, time, isUncaught }: DriverError): boolean {
  if (log.driver.finalStatus === "SUCCEEDED") return true;
  if (isUncaught) return false;
  const workedOn =
    (log.lastWorkStart?.seq ?? -1) > seq ||
    [...log.jobs.values()].some(({ end }) => end?.succeeded && end.seq > seq);
  return workedOn || (log.stop?.time ?? log.endTime) - time > OUTLIVED_MS;
}

/** The exceptions that ended the application's own code, and a note on the last one that did not. */
export function driverErrors(log: SparkLog): { failures: Failure[]; notes: string[] } {
  const { stop, driver } = log;
  const hasCancelledJob = driver.errors.length > 0 && [...log.jobs.values()].some(wasCancelled);
  const isAftermath = ({ seq, error }: DriverError): boolean =>
    AFTERMATH.test(error.root) &&
    ((stop !== undefined && seq > stop.seq) || (hasCancelledJob && /cancelled|Interrupt/.test(error.root)));
  // A traceback that was cut before its exception says nothing.
  const errors = driver.errors.filter(
    (each) => !isAftermath(each) && !each.error.root.startsWith("Traceback"),
  );
  const what = log.hasBeginning && stop ? "The application died" : "The application failed";
  const failures = errors
    .filter((error) => !wasSurvived(log, error))
    .map((each) => reportedError(log, { kind: "driver-error", what }, each, each.error));
  // An exit code of 0 proves nothing: Spark reports that for failed Python programs too.
  if (stop?.exitCode && failures.length === 0)
    failures.push(
      reportedError(
        log,
        { kind: "driver-error", what },
        stop,
        plainError(`It stopped with exitCode ${stop.exitCode}`),
      ),
    );
  const survived = errors.findLast(
    (error) => wasSurvived(log, error) && !error.error.abort && !AFTERMATH.test(error.error.root),
  );
  const notes = survived
    ? [
        `The application printed an exception${at(log, survived.time)}, and carried on: ${errorHeadline(survived.error)}`,
      ]
    : [];
  return { failures, notes };
}
