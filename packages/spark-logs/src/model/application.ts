import type { LoggedError } from "../errors/logged-error.js";
import type { Moment } from "./spark-log.js";

export interface Stop extends Moment {
  /** The shutdown hook runs on a signal, or on an exit without `stop()`. An event log does not tell. */
  by: "shutdown-hook" | "application" | undefined;
  exitCode?: number;
}

type Ending = Moment & { readonly error: LoggedError | undefined };

/** A SQL execution. */
export interface Query {
  readonly id: number;
  readonly description: string;
  readonly start: Moment;
  readonly stream: Stream | undefined;
  end: Ending | undefined;
}

/** One run of a streaming query. */
export interface Stream {
  /** Its name, or else its id. */
  readonly name: string;
  end?: Ending;
}

/** A warning that the driver repeats. */
export interface Repeated {
  readonly text: string;
  readonly first: Moment;
  readonly last: Moment;
  readonly count: number;
}

/** An exception that the application printed, or that the cluster manager reported for it. */
export interface DriverError extends Moment {
  readonly error: LoggedError;
  /** The JVM prints only an exception that ends a thread. Python may print one that it goes on to handle. */
  readonly isUncaught: boolean;
}

/** What only a driver log tells. */
export interface DriverReports {
  errors: DriverError[];
  /** No task has found an executor. */
  starvation?: Repeated;
  /** The JVM refuses memory that Spark believes it has. */
  failedAllocations?: Repeated;
  barrierChecks?: Repeated;
  /** The rows of the map tasks whose output had another checksum than the one that it replaced. */
  readonly changedOutputs: Set<number>;
  /** A migration registered an output that had been dropped. */
  hasRevivedOutput?: boolean;
  /** The last exception that came with a warning or an error, and how often its first line did. */
  lastTrace?: { readonly text: string; readonly count: number };
  /** YARN's verdict on the application. */
  finalStatus?: string;
  /** Lines at level WARN or above. */
  warnings: number;
  firstWarning?: string;
  lastWarning?: string;
  lastErrorLine?: string;
  /** What the console's progress bar last showed, as a sentence. */
  progressBar?: string;
  hasInfoLines: boolean;
}

export const noReports = (): DriverReports => ({
  errors: [],
  changedOutputs: new Set(),
  warnings: 0,
  hasInfoLines: false,
});

export function repeated(earlier: Repeated | undefined, text: string, moment: Moment): Repeated {
  return { text, first: earlier?.first ?? moment, last: moment, count: (earlier?.count ?? 0) + 1 };
}
