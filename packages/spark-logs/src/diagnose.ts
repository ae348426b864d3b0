import { formatCount, InputError } from "@stagelab/scheduler";
import type { Scenario } from "@stagelab/simulator";
import { type Activity, activityDuring } from "./activity.js";
import { type Analysis, analyse } from "./analysis/analyse.js";
import { type ExecutorLosses, executorLosses } from "./analysis/executor-losses.js";
import { affectedJob, type Finding, type Verdict } from "./analysis/findings.js";
import { analyseTogether, byApplication } from "./applications.js";
import { withCatalogue } from "./known-faults.js";
import type { Replay } from "./lab/reproduce.js";
import { applyNow, parseNow } from "./now.js";
import { type LogInput, type Reading, readLogs } from "./readers/read-logs.js";
import { type Application, Survey } from "./survey.js";

export interface DiagnoseOptions {
  /** How long a stage may wait on free cores, for no reason that the log shows, before it is hung. Default: 60. */
  readonly idleSeconds?: number | undefined;
  /** The present, for a live log: a `Date`, or a time such as `2027-01-31 18:30:00` on the log's own clock. */
  readonly now?: Date | string | undefined;
}

/** `JSON.stringify` gives what `stagelab diagnose --json` prints. Its strings come from the log, unescaped. */
export interface Diagnosis {
  /** Null for an excerpt that does not say. */
  readonly sparkVersion: string | null;
  readonly source: "event-log" | "driver-log";
  readonly verdict: Verdict;
  readonly summary: string;
  /** The one that fared worst. The other fields are about it. */
  readonly application: Application;
  /** Every application in the input, in order. */
  readonly applications: readonly Application[];
  /** Hangs, what ended the application, results that cannot be trusted, what holds it up, failures that it handled, then past delays. */
  readonly findings: readonly Finding[];
  /** By reason, the commonest first. Executors that Spark let go itself are left out. */
  readonly executorLosses: readonly ExecutorLosses[];
  /** What the log lacks. Never empty if the verdict is `inconclusive`. */
  readonly missing: readonly string[];
  readonly notes: readonly string[];
  /** For a scheduler hang: what each variant does with the scenario of the first finding. */
  readonly replay: Replay | undefined;
  readonly read: Reading["read"];
  /** The affected job, with no names, paths or hosts from the log. Rejects with `InputError` if there is none. */
  scenario(): Promise<Scenario>;
  /** What ran while the affected job was active. */
  activity(): Activity;
}

const DEFAULT_IDLE_SECONDS = 60;
const MAX_REFUSALS_SHOWN = 3;

/** The simulator takes longer to load than a small log does to read, and most logs do not need it. */
const loadLab = () => import("./lab/reproduce.js");

function passedOver(refusals: readonly string[]): string[] {
  const more = refusals.length - MAX_REFUSALS_SHOWN;
  const notes = refusals.slice(0, MAX_REFUSALS_SHOWN).map((refusal) => `Passed over ${refusal}.`);
  return more > 0 ? [...notes, `Passed over ${formatCount(more)} more.`] : notes;
}

async function replayOf({ log, found: [first] }: Analysis, notes: string[]): Promise<Replay | undefined> {
  if (first?.verdict !== "hung" || !["idle-stage", "stranded-partitions"].includes(first.finding.kind))
    return undefined;
  try {
    return (await loadLab()).replay(log, first);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    notes.push(`The hang was not replayed: ${error.message}.`);
    return undefined;
  }
}

/** Reads Spark's logs, streaming, and says how the application fared. Rejects with `InputError` if there is none. */
export async function diagnose(input: LogInput, options: DiagnoseOptions = {}): Promise<Diagnosis> {
  const { idleSeconds = DEFAULT_IDLE_SECONDS } = options;
  if (!(idleSeconds > 0)) throw new InputError(`idleSeconds must be above 0, not ${idleSeconds}`);
  const now = options.now === undefined ? undefined : parseNow(options.now);

  const reading: Reading = { read: { files: 0, lines: 0, bytes: 0 }, refusals: [] };
  const survey = new Survey();
  for await (const logs of byApplication(readLogs(input, reading))) {
    if (now) for (const log of logs) applyNow(log, now);
    survey.add(analyseTogether(logs, (log) => analyse(log, idleSeconds * 1000)));
  }

  const { applications, analysis, position } = survey.result();
  const { log, verdict, summary, found, missing } = analysis;
  const notes = [...analysis.notes, ...passedOver(reading.refusals)];
  if (applications.length > 1)
    notes.push(
      `The input holds ${formatCount(applications.length)} applications. This is number ${position}, which fared worst.`,
    );
  return {
    sparkVersion: log.sparkVersion ?? null,
    source: log.source,
    verdict,
    summary,
    application: applications[position - 1] as Application,
    applications,
    findings: await withCatalogue(
      found.map(({ finding }) => finding),
      log.sparkVersion,
    ),
    executorLosses: executorLosses(log),
    missing,
    replay: await replayOf(analysis, notes),
    notes,
    read: reading.read,
    scenario: async () => (await loadLab()).reproduce(log, found[0], "file").scenario,
    activity: () => activityDuring(log, affectedJob(log, analysis.subject)),
  };
}
