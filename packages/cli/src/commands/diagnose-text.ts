import type { Diagnosis, Finding, Replay } from "@stagelab/spark-logs";
import { columns, wrap } from "../layout.js";

type Row = readonly [label: string, text: string];

interface Paragraph {
  readonly heading: string;
  readonly rows: readonly Row[];
}

const MAX_FINDINGS = 10;
const LABEL_WIDTH = 10;
const REPLAYED = {
  transcript: "the job's launches and faults",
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

function findingRows({ stage, stageName, evidence, cause, advice }: Finding): Row[] {
  return [
    ...labelled("Stage", stageName ? [`${stage} (${stageName})`] : []),
    ...labelled("Evidence", evidence),
    ["Cause", cause],
    ...labelled("What to do", advice),
  ];
}

function replayParagraph({ form, model, reproduced, variants }: Replay): Paragraph {
  const same = form === "miniature" ? "strands them" : "strands the same partitions";
  const result = reproduced ? same : "does not show the same hang";
  const rows = Object.entries(OUTCOME_LABELS).flatMap(([outcome, label]) => {
    const names = variants.filter((one) => one.outcome === outcome).map(({ variant }) => variant);
    return labelled(label, names.length > 0 ? [names.join(", ")] : []);
  });
  return { heading: `Replay of ${REPLAYED[form]}: ${model} ${result}.`, rows };
}

/** Everything below the verdict, for the terminal and the page alike. */
export function paragraphsOf({ findings, replay, missing, notes }: Diagnosis): Paragraph[] {
  const paragraphs: Paragraph[] = findings
    .slice(0, MAX_FINDINGS)
    .map((finding) => ({ heading: `${finding.kind}: ${finding.summary}`, rows: findingRows(finding) }));
  const more = findings.length - MAX_FINDINGS;
  if (more > 0) paragraphs.push({ heading: `--json lists ${more} more.`, rows: [] });
  if (replay) paragraphs.splice(1, 0, replayParagraph(replay));
  const rows = [...labelled("Missing", missing), ...labelled("Note", notes)];
  return rows.length > 0 ? [...paragraphs, { heading: "About this log", rows }] : paragraphs;
}

export function describeSource({ sparkVersion, source, read }: Diagnosis): string {
  const release = sparkVersion ? `Spark ${sparkVersion}` : "Spark release unknown";
  const lines = `${read.lines.toLocaleString("en-US")} line${read.lines === 1 ? "" : "s"}`;
  return `${release}, ${source.replace("-", " ")}, ${lines}${read.files > 1 ? ` in ${read.files} files` : ""}`;
}

export function describeDiagnosis(diagnosis: Diagnosis, width: number): string {
  const head = wrap(`${diagnosis.verdict}: ${diagnosis.summary}\n${describeSource(diagnosis)}`, width);
  const paragraphs = paragraphsOf(diagnosis).map(({ heading, rows }) => {
    const widths = [0, LABEL_WIDTH, width - LABEL_WIDTH - 4];
    const lines = rows.map((row) => columns([["", ...row]], widths));
    return [...wrap(heading, width), ...lines].join("\n");
  });
  return [head.join("\n"), ...paragraphs].join("\n\n");
}
