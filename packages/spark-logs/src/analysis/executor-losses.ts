import { plainError } from "../errors/logged-error.js";
import { shortened } from "../errors/text.js";
import type { Executor, SparkLog } from "../model/spark-log.js";
import { type Explanation, explainError } from "./explain-error.js";

/** The executors that went for one reason. */
export interface ExecutorLosses {
  /** The words for the first of them. */
  readonly reason: string;
  readonly executors: readonly string[];
  /** What the reason means, if it is a known one. */
  readonly cause: string | undefined;
}

/** Dynamic allocation lets executors go, and every application's go at its end. */
const ROUTINE =
  /killed by driver|exited due to idle|Spark scale down|Worker shutting down|during shutdown|Asked to remove|AUTOSCAL/i;
/** One signal may reach the executors just before the driver. */
const SIGTERM = /\b143\b/;
const SAME_SIGNAL_MS = 2000;
const MAX_REASON = 240;

function wasLost(log: SparkLog, { removal }: Executor): boolean {
  if (!removal || ROUTINE.test(removal.reason)) return false;
  const { stop } = log;
  return (
    !stop ||
    !(removal.seq > stop.seq || (SIGTERM.test(removal.reason) && stop.time - removal.time <= SAME_SIGNAL_MS))
  );
}

/** Reasons differ in their ids, hosts and times. An exit code tells them apart. */
function kindOf(reason: string): string {
  const code = /(?:code|status:?|code is) (-?\d+)/.exec(reason)?.[1];
  return `${code} ${reason.replace(/\S*\d\S*/g, "")}`;
}

/** The commonest reason first. */
export function executorLosses(
  log: SparkLog,
  executors: readonly Executor[] = log.executors,
): ExecutorLosses[] {
  const groups = new Map<string, { reason: string; executors: string[] }>();
  for (const executor of executors) {
    if (!wasLost(log, executor)) continue;
    const reason = executor.removal?.reason || "The log gives no reason.";
    const group = groups.get(kindOf(reason)) ?? { reason, executors: [] };
    groups.set(kindOf(reason), group);
    group.executors.push(executor.id);
  }
  const losses = [...groups.values()].map((group) => ({ ...group, cause: explainLosses(log, group)?.cause }));
  return losses.sort((a, b) => b.executors.length - a.executors.length);
}

export const briefReason = ({ reason }: ExecutorLosses): string => shortened(reason, MAX_REASON);

/** Nothing unless the reason is one of the known causes. */
export function explainLosses(
  log: SparkLog,
  losses: { reason: string } | undefined,
): Explanation | undefined {
  const explanation =
    losses && explainError(log, plainError(`ExecutorLostFailure: ${losses.reason}`), "task");
  return explanation?.cause ? explanation : undefined;
}
