import type { Hang, OutputFate, StrandCause, StuckStage } from "./hang.js";
import { formatRanges } from "./ranges.js";

const CAUSES: Record<StrandCause, string> = {
  "pre-marked": "marked as finished when the task set was created, from the record of an earlier success",
  "marked-by-other-attempt": "marked as finished by a success in another attempt",
  "marked-by-late-notice":
    "marked as finished by a queued notice of an earlier success, which arrived after this attempt was created",
  "requeued-by-old-attempt":
    "put back on the DAG scheduler's list by an earlier attempt's task set, which launches nothing any more",
  "finished-unheard": "finished in the task set, though the DAG scheduler has accepted no success",
  "not-in-task-set": "not among the task set's tasks",
  "miscounted-copies": "no copy is running, but the task set's count of running copies is not zero",
  "dead-task-set": "the task set gave up and became a zombie, but the DAG scheduler still counts on it",
  "not-pending": "unfinished and idle, but missing from the task set's pending lists",
  "barrier-lacks-a-task":
    "a barrier task set launches all its tasks or none, and it has another that cannot launch",
  "waiting-in-barrier":
    "counted as running, but it cannot pass the barrier, since not all of its stage's tasks were started",
};

const MAX_GROUPS = 8;
const MAX_RANGES_LENGTH = 60;

function fate(output: OutputFate): string {
  switch (output.kind) {
    case "none":
      return "never registered";
    case "registered":
      return `still registered on executor ${output.executor}`;
    case "executorLost":
      return `was on executor ${output.executor}, which was lost`;
    case "hostLost":
      return `was on executor ${output.executor}, whose host was lost`;
    case "fetchFailure":
      return `was on executor ${output.executor}, and a fetch failure unregistered it`;
    case "rollback":
      return `was on executor ${output.executor}, and was rolled back`;
    case "bogus":
      return `came from executor ${output.executor} after it had failed, and was discarded as possibly bogus`;
  }
}

function listed(partitions: number[]): string {
  const ranges = formatRanges(partitions);
  if (ranges.length <= MAX_RANGES_LENGTH) return ranges;
  return `${ranges.slice(0, ranges.lastIndexOf(",", MAX_RANGES_LENGTH))},…`;
}

function explainStage({
  stage,
  attempt,
  tasks,
  finished,
  finishedForDag,
  stranded,
  groups,
}: StuckStage): string[] {
  const count = `${stranded.length} ${stranded.length === 1 ? "partition" : "partitions"}`;
  const lines = [
    `Stage ${stage}.${attempt} waits for ${count} that nothing will launch.`,
    `Its task set counts ${finished}/${tasks} finished; the DAG scheduler counts ${finishedForDag}/${tasks}.`,
  ];
  for (const { partitions, cause, output } of groups.slice(0, MAX_GROUPS)) {
    lines.push(
      `  ${partitions.length === 1 ? "Partition" : "Partitions"} ${listed(partitions)}`,
      `    why: ${CAUSES[cause]}`,
      `    output: ${fate(output)}`,
    );
  }
  if (groups.length > MAX_GROUPS) lines.push(`  and ${groups.length - MAX_GROUPS} more groups of partitions`);
  return lines;
}

/** Explains a hang in a few lines of text, such as "Stage 1.1 waits for 108 partitions that nothing will launch." */
export function explainHang({ stuck, waiting }: Hang): string {
  const lines = stuck.flatMap(explainStage);
  const behind = `${waiting.length === 1 ? "Stage" : "Stages"} ${listed(waiting)}`;
  const verb = waiting.length === 1 ? "waits" : "wait";
  if (stuck.length === 0) {
    lines.push("No stage is running, and none is due to be submitted.");
    if (waiting.length > 0) lines.push(`${behind} ${verb} for a parent that nothing will run.`);
  } else if (waiting.length > 0)
    lines.push(`${behind} ${verb} behind ${stuck.length === 1 ? "it" : "them"}.`);
  return lines.join("\n");
}
