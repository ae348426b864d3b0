import type { Shuffle } from "../model/shuffles.js";
import {
  type Attempt,
  attemptOf,
  executorAt,
  isBefore,
  type SparkLog,
  type Stage,
} from "../model/spark-log.js";
import { UNKNOWN } from "../model/task-table.js";

/** A job's results derive from two runs of one partition of a map stage. */
export interface Mix {
  /** The rows of the two runs. */
  readonly runs: readonly [earlier: number, later: number];
  /** The attempts that read them. */
  readonly readers: readonly [earlier: Attempt, later: Attempt];
  readonly resultStage: Stage;
}

/** An attempt read a shuffle after this many changes to its outputs. */
interface Reading {
  readonly changes: number;
  readonly reader: Attempt;
}

/** For each shuffle upstream of a task, the oldest and the newest reading of it that went into the task. */
type Lineage = ReadonlyMap<Shuffle, readonly [oldest: Reading, newest: Reading]>;

function merged(lineages: Iterable<Lineage | undefined>): Lineage {
  const all = new Map<Shuffle, readonly [Reading, Reading]>();
  for (const lineage of new Set(lineages)) {
    for (const [shuffle, [oldest, newest]] of lineage ?? []) {
      const [low, high] = all.get(shuffle) ?? [oldest, newest];
      all.set(shuffle, [
        oldest.changes < low.changes ? oldest : low,
        newest.changes > high.changes ? newest : high,
      ]);
    }
  }
  return all;
}

/** The successes that the DAG scheduler threw away. A driver log says which, and for an event log they are inferred. */
function ignoredSuccesses(log: SparkLog): Set<number> {
  const { tasks } = log;
  const ignored = new Set<number>();
  const lastEnded = new Map<string, number>();
  const infers = log.source === "event-log";
  // SPARK-45182
  const dropsOldAttempts = !isBefore(log, "3.4.2") && !log.sparkVersion?.startsWith("3.5.0");
  log.journal.walk({
    ended(row, seq) {
      const attempt = attemptOf(log, row);
      const { stage } = attempt;
      if (stage.isResult || tasks.outcomeOf(row) !== "succeeded") return;
      if (!infers) return void lastEnded.set(`${stage.id}:${tasks.partition[row]}`, row);
      const isOld = stage.attempts.some(({ number, start }) => number > attempt.number && start.seq < seq);
      const isLost = (executorAt(log, tasks.executor[row] as number).removal?.seq ?? seq) < seq;
      if (isLost || (isOld && stage.isIndeterminate && dropsOldAttempts)) ignored.add(row);
    },
    happened(happening) {
      if (happening.type === "bogusSuccess")
        ignored.add(lastEnded.get(`${happening.stage.id}:${happening.partition}`) ?? UNKNOWN);
    },
  });
  return ignored;
}

/** Follows each task's input back through the shuffles. `differs` says whether a task's output is unlike the one it replaces. */
export function findMixes(
  log: SparkLog,
  shuffles: ReadonlyMap<Stage, Shuffle>,
  differs: (row: number, shuffle: Shuffle) => boolean,
): Mix[] {
  const ignored = ignoredSuccesses(log);
  const outputs = new Map([...shuffles.values()].map((shuffle) => [shuffle, new Map<number, number>()]));
  const changes = new Map<Shuffle, [earlier: number, later: number][]>();
  const lineages = new Map<number, Lineage>();
  /** The tasks of an attempt share one lineage, until an output that they read is replaced. */
  const shared = new Map<Shuffle, Map<Attempt, Lineage>>();
  const upstreamOf = (shuffle: Shuffle): Lineage =>
    merged([...(outputs.get(shuffle)?.values() ?? [])].map((row) => lineages.get(row)));

  function read(shuffle: Shuffle, reader: Attempt): Lineage {
    const byReader = shared.get(shuffle) ?? new Map<Attempt, Lineage>();
    const reading = { changes: changes.get(shuffle)?.length ?? 0, reader };
    const lineage = byReader.get(reader) ?? new Map(upstreamOf(shuffle)).set(shuffle, [reading, reading]);
    shared.set(shuffle, byReader.set(reader, lineage));
    return lineage;
  }

  log.journal.walk({
    started(row) {
      const attempt = attemptOf(log, row);
      const inputs = [...(shuffles.get(attempt.stage)?.parents ?? [])].map((parent) => read(parent, attempt));
      if (inputs[0]) lineages.set(row, inputs.length > 1 ? merged(inputs) : inputs[0]);
    },
    ended(row) {
      const { stage } = attemptOf(log, row);
      const shuffle = shuffles.get(stage);
      const partition = log.tasks.partition[row] as number;
      if (!shuffle || partition === UNKNOWN || ignored.has(row) || log.tasks.outcomeOf(row) !== "succeeded")
        return;
      const earlier = outputs.get(shuffle)?.get(partition);
      // A partition's first result is the one that the program gets.
      if (earlier !== undefined && stage.isResult) return;
      outputs.get(shuffle)?.set(partition, row);
      shared.delete(shuffle);
      if (earlier === undefined || !differs(row, shuffle)) return;
      if (!changes.has(shuffle)) changes.set(shuffle, []);
      changes.get(shuffle)?.push([earlier, row]);
    },
  });

  return [...shuffles].flatMap(([resultStage, results]): Mix[] => {
    if (!resultStage.isResult) return [];
    return [...upstreamOf(results)]
      .filter(([, [oldest, newest]]) => oldest.changes < newest.changes)
      .sort(([a], [b]) => (a.stages[0] as Stage).id - (b.stages[0] as Stage).id)
      .map(([shuffle, [oldest, newest]]) => ({
        runs: changes.get(shuffle)?.[oldest.changes] as [number, number],
        readers: [oldest.reader, newest.reader],
        resultStage,
      }));
  });
}
