import { type Block, renderPage, type Section, type Timeline, TimelineRecorder } from "@stagelab/report";
import type { Diagnosis } from "@stagelab/spark-logs";
import { printable } from "../terminal.js";
import { describeSource, paragraphsOf } from "./diagnose-text.js";

function timelineOf(diagnosis: Diagnosis): Timeline {
  const { start: origin, end, tasks, lostExecutors } = diagnosis.activity();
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
  const [finding] = diagnosis.findings;
  const isHung = diagnosis.verdict === "hung" && finding?.time !== undefined;
  return recorder.finish({
    title: "Tasks by executor",
    summary: diagnosis.verdict,
    unit: "ms",
    // A driver log's times have no zone.
    origin: diagnosis.source === "event-log" ? origin : undefined,
    end: end - origin,
    hang: isHung ? { since: Math.min(finding.time, end) - origin, label: finding.summary } : undefined,
  });
}

export function diagnosisPage(diagnosis: Diagnosis): string {
  const timeline = timelineOf(diagnosis);
  const picture: Block =
    timeline.tasks.start.length > 0
      ? { kind: "timelines", timelines: [timeline] }
      : { kind: "paragraph", text: "The log has no task with a time." };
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
    sections: [{ heading: "Timeline", blocks: [picture] }, ...sections],
  });
}
