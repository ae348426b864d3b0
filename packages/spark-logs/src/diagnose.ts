import { InputError } from "@stagelab/scheduler";
import type { Scenario } from "@stagelab/simulator";
import { type Activity, activityDuring } from "./activity.js";
import { type Analysis, analyse } from "./analysis/analyse.js";
import { affectedJob, type Finding, type Verdict } from "./analysis/findings.js";
import type { Replay } from "./lab/reproduce.js";
import type { SparkLog } from "./model/spark-log.js";
import { type LogInput, type Reading, readLogs } from "./readers/read-logs.js";

export interface DiagnoseOptions {
  /** How long a stage may wait on free cores, for no reason that the log shows, before it is hung. Default: 60. */
  readonly idleSeconds?: number | undefined;
}

/** `JSON.stringify` gives what `stagelab diagnose --json` prints. Its strings come from the log, unescaped. */
export interface Diagnosis {
  /** Null for an excerpt that does not say. */
  readonly sparkVersion: string | null;
  readonly source: "event-log" | "driver-log";
  readonly verdict: Verdict;
  readonly summary: string;
  /** Hangs first, then aborts. */
  readonly findings: readonly Finding[];
  /** What the log lacks. Never empty if the verdict is `inconclusive`. */
  readonly missing: readonly string[];
  readonly notes: readonly string[];
  /** For a hang: what each variant does with the scenario of the first finding. */
  readonly replay: Replay | undefined;
  readonly read: Reading["read"];
  /** The affected job, with no names, paths or hosts from the log. Rejects with `InputError` if there is none. */
  scenario(): Promise<Scenario>;
  /** What ran while the affected job was active. */
  activity(): Activity;
}

const DEFAULT_IDLE_SECONDS = 60;
const WORST_FIRST: readonly Verdict[] = ["hung", "aborted", "inconclusive", "running", "succeeded"];

/** The simulator takes longer to load than a small log does to read, and most logs do not need it. */
const loadLab = () => import("./lab/reproduce.js");

/** Reads a Spark log, streaming, and says what became of its jobs. Rejects with `InputError` if it is not one. */
export async function diagnose(input: LogInput, options: DiagnoseOptions = {}): Promise<Diagnosis> {
  const { idleSeconds = DEFAULT_IDLE_SECONDS } = options;
  if (!(idleSeconds > 0)) throw new InputError(`idleSeconds must be above 0, not ${idleSeconds}`);
  const { logs, read } = await readLogs(input);
  const analyses = logs.map((log) => analyse(log, idleSeconds * 1000));
  const worst = WORST_FIRST.find((verdict) => analyses.some((analysis) => analysis.verdict === verdict));
  const position = analyses.findLastIndex(({ verdict }) => verdict === worst);
  const log = logs[position] as SparkLog;
  const { verdict, summary, found, missing, ...analysis } = analyses[position] as Analysis;
  const [first] = found;

  const notes = [...analysis.notes];
  if (logs.length > 1) {
    notes.push(
      `The input holds ${logs.length} applications. This is number ${position + 1}, which fared worst.`,
    );
  }
  let replay: Replay | undefined;
  if (first?.verdict === "hung") {
    try {
      replay = (await loadLab()).replay(log, first);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notes.push(`The hang was not replayed: ${error.message}.`);
    }
  }
  return {
    sparkVersion: log.sparkVersion ?? null,
    source: log.source,
    verdict,
    summary,
    findings: found.map(({ finding }) => finding),
    missing,
    notes,
    replay,
    read,
    scenario: async () => (await loadLab()).reproduce(log, first, "file").scenario,
    activity: () => activityDuring(log, affectedJob(log, first)),
  };
}
