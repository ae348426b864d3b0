import { counted, formatCount } from "@stagelab/scheduler";
import type { Application, Diagnosis, ExecutorLosses, Finding, Replay } from "@stagelab/spark-logs";
import { columns, wrap } from "../layout.js";

type Row = readonly [label: string, text: string];

interface Paragraph {
  readonly heading: string;
  readonly rows: readonly Row[];
}

/** The first findings are given in full, and the next in a line each, so that the answer fits a screen. */
const FULL_FINDINGS = 2;
const LISTED_FINDINGS = 5;
const MAX_LOSS_REASONS = 3;
/** Of more applications, only those that need a look are listed. */
const MAX_LISTED = 50;
const MIN_SUMMARY = 120;
const MAX_REASON = 180;
const LABEL_WIDTH = 10;
const ILLUSTRATIONS = {
  outline: "a simpler job that loses the same outputs",
  miniature: "a small job that loses some outputs before a retry",
} as const;
const OUTCOME_LABELS = {
  hung: "Hang",
  crashed: "Crash",
  aborted: "Abort",
  cancelled: "Cancel",
  succeeded: "Finish",
} as const;

function labelled(label: string, lines: readonly string[]): Row[] {
  return lines.map((line, position) => [position === 0 ? label : "", line]);
}

const cut = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1)}…` : text;
const optional = (label: string, text: string | undefined): Row[] => (text ? [[label, text]] : []);
const headingOf = ({ kind, handled, summary }: Finding): string =>
  `${kind}${handled ? " (handled)" : ""}: ${summary}`;

function findingParagraph(finding: Finding): Paragraph {
  const { stage, stageName, query, error, evidence, cause, advice } = finding;
  const rows: Row[] = [
    ...optional("Error", error?.message),
    ...labelled("Thrown at", cause ? [] : (error?.frames ?? [])),
    ...optional("At", error?.location),
    ...optional("Query", query),
    ...optional("Stage", stageName && `${stage} (${stageName})`),
    ...labelled("Evidence", evidence),
    ...optional("Cause", cause),
    ...labelled("What to do", advice),
  ];
  return { heading: headingOf(finding), rows };
}

function otherFindings(findings: readonly Finding[]): Paragraph[] {
  if (findings.length === 0) return [];
  const rows = findings.slice(0, LISTED_FINDINGS).map((finding): Row => {
    const text = cut(`${headingOf(finding)} ${finding.error?.message ?? ""}`.trim(), MAX_REASON);
    return [finding.job === undefined ? "" : `Job ${finding.job}`, text];
  });
  return [{ heading: `${counted(findings.length, "more finding")}, which --json gives in full`, rows }];
}

function replayParagraph({ form, model, reproduced, variants }: Replay): Paragraph {
  const rows = Object.entries(OUTCOME_LABELS).flatMap(([outcome, label]) =>
    optional(label, variants.flatMap((one) => (one.outcome === outcome ? one.variant : [])).join(", ")),
  );
  if (form !== "transcript")
    return { heading: `An illustration, not a replay of this log: ${ILLUSTRATIONS[form]}.`, rows };
  const replay = "Replay of the job's launches and failures";
  return reproduced
    ? { heading: `${replay}: ${model} strands the same partitions.`, rows }
    : {
        heading: `${replay}: ${model} does not hang alike. A log does not show the order of Spark's queues, which a hang may need.`,
        rows: [],
      };
}

function lossParagraphs(losses: readonly ExecutorLosses[], told: string): Paragraph[] {
  if (losses.length === 0) return [];
  const total = losses.reduce((sum, { executors }) => sum + executors.length, 0);
  const rows = losses
    .slice(0, MAX_LOSS_REASONS)
    .flatMap(({ executors, reason, cause }) =>
      labelled(`${formatCount(executors.length)} lost`, [
        cut(reason, MAX_REASON),
        ...(cause && !told.includes(cause) ? [cause] : []),
      ]),
    );
  const reasons = losses.length > MAX_LOSS_REASONS ? `, for ${losses.length} reasons` : "";
  return [{ heading: `Lost executors: ${formatCount(total)}${reasons}`, rows }];
}

/** Everything below the verdict, for the terminal and the page alike. */
export function paragraphsOf({
  summary,
  findings,
  replay,
  executorLosses,
  missing,
  notes,
}: Diagnosis): Paragraph[] {
  const paragraphs = findings.slice(0, FULL_FINDINGS).map(findingParagraph);
  if (replay) paragraphs.splice(1, 0, replayParagraph(replay));
  const rows = [...labelled("Missing", missing), ...labelled("Note", notes)];
  return [
    ...paragraphs,
    ...otherFindings(findings.slice(FULL_FINDINGS)),
    ...lossParagraphs(executorLosses, [summary, ...findings.map(({ cause }) => cause)].join()),
    ...(rows.length > 0 ? [{ heading: "About this log", rows }] : []),
  ];
}

export function describeSource({ application: { name, id }, sparkVersion, source, read }: Diagnosis): string {
  const application = name && id ? `${name} (${id})` : (name ?? id);
  const release = sparkVersion ? `Spark ${sparkVersion}` : "Spark release unknown";
  const size = `${counted(read.lines, "line")}${read.files > 1 ? ` in ${counted(read.files, "file")}` : ""}`;
  return [
    ...(application ? [`Application ${application}`] : []),
    release,
    source.replace("-", " "),
    size,
  ].join(", ");
}

const warnsOfRows = ({ suspectJobs, doubtfulJobs }: Application): boolean =>
  suspectJobs.length + doubtfulJobs.length > 0;

/** A line for each. Names need not differ, so the file, less the folders that all share, tells them apart. */
function listApplications(all: readonly Application[], width: number): string {
  const paths = all.map(({ file }) => file.split(/[/\\]/));
  const shared = (paths[0] as string[]).findIndex((part, at) => paths.some((path) => path[at] !== part));
  const applications = all.filter(
    (each) => all.length <= MAX_LISTED || each.verdict !== "succeeded" || warnsOfRows(each),
  );
  const labels = applications.map(({ name, id, file }) =>
    shared < 0 ? (id ?? name ?? "") : file.split(/[/\\]/).slice(shared).join("/"),
  );
  const labelWidth = labels.reduce((widest, label) => Math.max(widest, label.length), 0);
  const verdictWidth = applications.reduce((widest, { verdict }) => Math.max(widest, verdict.length), 0);
  const room = Math.max(MIN_SUMMARY, width - labelWidth - verdictWidth - 6);
  const lines = applications.map((each, at) =>
    [
      "",
      each.verdict.padEnd(verdictWidth),
      labels[at]?.padEnd(labelWidth),
      warnsOfRows(each) ? each.summary : cut(each.summary, room),
    ]
      .join("  ")
      .replaceAll("\n", " "),
  );
  const unlisted = all.length - applications.length;
  const heading = `${counted(all.length, "application")}${unlisted > 0 ? `, of which ${formatCount(unlisted)} succeeded and are not listed` : ""}`;
  return [heading, ...lines].join("\n");
}

export function describeDiagnosis(diagnosis: Diagnosis, width: number): string {
  const head = wrap(`${diagnosis.verdict}: ${diagnosis.summary}\n${describeSource(diagnosis)}`, width);
  const paragraphs = paragraphsOf(diagnosis).map(({ heading, rows }) => {
    const widths = [0, LABEL_WIDTH, width - LABEL_WIDTH - 4];
    const lines = rows.map((row) => columns([["", ...row]], widths));
    return [...wrap(heading, width), ...lines].join("\n");
  });
  const { applications } = diagnosis;
  const list = applications.length > 1 ? [listApplications(applications, width)] : [];
  return [head.join("\n"), ...list, ...paragraphs].join("\n\n");
}
