import {
  explainHang,
  type Hang,
  type JobOutcome,
  SchedulerCrash,
  type StrandedGroup,
} from "@stagelab/scheduler";
import type { Violation } from "../checkers/violation.js";
import { formatTaskList } from "../scenario/task-list.js";
import type { JobResult, Outcome } from "./result.js";

export interface Verdict {
  readonly outcome: Outcome;
  readonly violation: Violation;
}

const OUTPUT_FATES: Partial<Record<StrandedGroup["output"]["kind"], string>> = {
  executorLost: ", output lost with its executor",
  hostLost: ", output lost with its host",
  fetchFailure: ", output dropped by a fetch failure",
  bogus: ", output discarded as possibly bogus",
};

function reasonOf(group: StrandedGroup | undefined): string {
  if (!group) return "no stage is running";
  const cause = group.cause === "pre-marked" ? group.cause : group.cause.replaceAll("-", " ");
  // Each way of losing a pre-marked output needs its own fix, so each is reported as a separate finding.
  return group.cause === "pre-marked" ? cause + (OUTPUT_FATES[group.output.kind] ?? "") : cause;
}

export function hungVerdict(hang: Hang, drained: boolean): Verdict {
  const outcome: Outcome = {
    kind: "hung",
    stranded: hang.stuck.map(({ stage, attempt, stranded }) => formatTaskList(stage, attempt, stranded)),
    progress: hang.stuck.map(
      ({ stage, attempt, finished, tasks }) => `${stage}.${attempt}:${finished}/${tasks}`,
    ),
    waiting: hang.waiting,
  };
  if (drained) {
    return {
      outcome,
      violation: { kind: "hung", reason: reasonOf(hang.stuck[0]?.groups[0]), explanation: explainHang(hang) },
    };
  }
  const explanation = "Tasks keep launching and succeeding, but the job does not end.";
  return { outcome, violation: { kind: "endless", reason: "tasks launch without end", explanation } };
}

export function crashedVerdict(thrown: unknown): Verdict {
  if (thrown instanceof SchedulerCrash) {
    const { sparkError: error, sparkMethod: at, message } = thrown;
    const explanation = `The driver stops with ${error} in ${at}: ${message}.`;
    return {
      outcome: { kind: "crashed", error, at },
      violation: { kind: "crashed", reason: `${error} in ${at}`, explanation },
    };
  }
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const frame = (thrown instanceof Error && /^\s+at (.*)$/m.exec(error.stack ?? "")?.[1]) || "a policy";
  const at = frame.includes(" (") ? frame.slice(0, frame.indexOf(" (")) : "a policy";
  const explanation = `${frame} threw ${error.name}: ${error.message}`;
  return {
    outcome: { kind: "crashed", error: error.name, at },
    violation: { kind: "crashed", reason: `${error.name} in ${at}`, explanation },
  };
}

export function jobResult(outcome: JobOutcome): JobResult {
  if (outcome.kind !== "aborted") return outcome;
  const { kind, reason, stage, limit, message } = outcome;
  return {
    kind,
    reason,
    stage,
    ...(limit !== undefined && { limit }),
    ...(message !== undefined && { message }),
  };
}
