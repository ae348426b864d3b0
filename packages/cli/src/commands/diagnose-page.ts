import { type Block, renderPage, type Section, type Timeline, TimelineRecorder } from "@stagelab/report";
import { counted } from "@stagelab/scheduler";
import type { Activity, Diagnosis } from "@stagelab/spark-logs";
import { printable } from "../terminal.js";
import { describeSource, paragraphsOf } from "./diagnose-text.js";

const ENDINGS = {
  succeeded: "the job succeeded",
  failed: "the job failed",
  cancelled: "the job was cancelled",
  "log-ends": "the log ends",
} as const;

function captionOf({ job, jobs, ending, isEstimated }: Activity): string {
  const which = job === undefined ? "one job" : `job ${job}`;
  const others =
    jobs > 1
      ? ` The log has ${counted(jobs, "job")}; the others show only where they ran at the same time.`
      : "";
  const estimate = isEstimated
    ? " The log's times are whole seconds: each success has its logged duration, and is placed within the second of its launch."
    : "";
  return `Every task launched while ${which} was active, until ${ENDINGS[ending]}.${others}${estimate}`;
}

function timelineOf(diagnosis: Diagnosis, activity: Activity): Timeline {
  const { start: origin, end, ending, tasks, lostExecutors } = activity;
  const recorder = new TimelineRecorder();
  const failedAttempts = new Set<string>();
  for (const task of tasks) {
    const row = recorder.launched(task, task.start - origin);
    if (task.outcome !== "running")
      recorder.ended(row, task.outcome, Math.max(task.start, task.end) - origin);
    const attempt = `${task.stage}.${task.attempt}`;
    if (task.outcome !== "fetchFailed" || failedAttempts.has(attempt)) continue;
    failedAttempts.add(attempt);
    recorder.mark("fetchFailure", task.end - origin, `fetch failure in stage ${attempt}`);
  }
  for (const { executor, time, reason } of lostExecutors) {
    recorder.mark("executorLost", time - origin, `executor ${executor} lost: ${reason}`, executor);
  }
  recorder.mark("end", end - origin, ENDINGS[ending]);
  const [finding] = diagnosis.findings;
  const isHung = diagnosis.verdict === "hung" && finding?.time !== undefined;
  return recorder.finish({
    title: "Tasks by executor",
    summary: activity.job === undefined ? undefined : `job ${activity.job}`,
    unit: "ms",
    origin,
    zoneUnknown: diagnosis.source === "driver-log",
    end: end - origin,
    hang: isHung
      ? { since: Math.min(finding.time, end) - origin, until: end - origin, label: finding.summary }
      : undefined,
  });
}

export function diagnosisPage(diagnosis: Diagnosis): string {
  const activity = diagnosis.activity();
  const timeline = timelineOf(diagnosis, activity);
  const picture: Block[] =
    timeline.tasks.start.length > 0
      ? [
          { kind: "paragraph", text: captionOf(activity) },
          { kind: "timelines", timelines: [timeline] },
        ]
      : [{ kind: "paragraph", text: "The log has no task with a time." }];
  const { applications } = diagnosis;
  const rows = applications.map(({ file, verdict, summary }) => [file, verdict, summary].map(printable));
  const list: Section = {
    heading: "Applications",
    blocks: [{ kind: "table", columns: ["Log", "Verdict", "Summary"], rows }],
  };
  const sections = paragraphsOf(diagnosis).map(
    ({ heading, rows }): Section => ({
      heading: printable(heading),
      blocks: rows.map(([label, text]) => ({
        kind: "paragraph",
        text: printable(label ? `${label}: ${text}` : text),
      })),
    }),
  );
  return renderPage({
    title: printable(`${diagnosis.verdict}: ${diagnosis.summary}`),
    subtitle: printable(describeSource(diagnosis)),
    sections: [
      { heading: "Timeline", blocks: picture },
      ...sections,
      ...(applications.length > 1 ? [list] : []),
    ],
  });
}
