import { firstWhere } from "../model/partition-list.js";
import { millisecondsIn } from "../model/settings.js";
import type { Executor, SparkLog } from "../model/spark-log.js";

export interface Stretch {
  readonly from: number;
  readonly to: number;
  readonly executor: number;
}

/** A shorter one is only the pause between two tasks. */
const MIN_STRETCH_MS = 1000;
const BLOCK = 256;

export const lengthOf = (stretch: Stretch | undefined): number => (stretch ? stretch.to - stretch.from : 0);

/** How long Spark may leave a core idle on purpose, in the hope of a better place for a task. */
export function localityWaitMs({ settings }: SparkLog): number {
  let total = 0;
  for (const level of ["process", "node", "rack"]) {
    const wait = settings.get(`spark.locality.wait.${level}`) ?? settings.get("spark.locality.wait") ?? "3s";
    total += millisecondsIn(wait);
  }
  return total;
}

export const cpusPerTask = ({ settings }: SparkLog): number => Number(settings.get("spark.task.cpus")) || 1;

/** How many tasks of the default profile fit. Where the log does not say, only an executor that runs none counts as free. */
export function slotsOf(log: SparkLog, { cores, profile }: Executor): number {
  if (profile) return 0;
  const needsMore = [...log.settings.keys()].some((name) => name.startsWith("spark.task.resource."));
  return cores && !needsMore ? Math.floor(cores / cpusPerTask(log)) : 1;
}

function findStretches(log: SparkLog): Stretch[] {
  const { tasks } = log;
  const slots = log.executors.map((executor) => slotsOf(log, executor));
  const running = new Int32Array(slots.length);
  const removed = new Set<number>();
  const freeSince = new Map<number, number>();
  const stretches: Stretch[] = [];

  function update(executor: number, time: number): void {
    const from = freeSince.get(executor);
    if (!removed.has(executor) && (running[executor] as number) < (slots[executor] as number)) {
      if (from === undefined && time > 0) freeSince.set(executor, time);
    } else if (from !== undefined) {
      freeSince.delete(executor);
      if (time - from >= MIN_STRETCH_MS) stretches.push({ from, to: time, executor });
    }
  }

  function change(row: number, by: number, time: number): void {
    const executor = tasks.executor[row] as number;
    running[executor] = (running[executor] as number) + by;
    update(executor, time);
  }

  log.journal.walk({
    started: (row) => change(row, 1, tasks.start[row] as number),
    ended: (row) => change(row, -1, tasks.end[row] as number),
    happened(happening) {
      if (happening.type === "executorRemoved") removed.add(happening.executor);
      else if (happening.type !== "executorAdded") return;
      update(happening.executor, happening.time);
    },
  });
  // An event log is not flushed on a launch, so its silence does not show that a core stayed free.
  const to = (log.source === "driver-log" ? log.now : undefined) ?? log.endTime;
  for (const [executor, from] of freeSince) stretches.push({ from, to, executor });
  return stretches;
}

/** Without those that lie inside another, so that both their starts and their ends ascend. */
function outermost(stretches: Stretch[]): Stretch[] {
  const kept: Stretch[] = [];
  for (const stretch of stretches.sort((a, b) => a.from - b.from || b.to - a.to))
    if (stretch.to > (kept.at(-1)?.to ?? 0)) kept.push(stretch);
  return kept;
}

const longer = (a: Stretch | undefined, b: Stretch | undefined): Stretch | undefined =>
  lengthOf(b) > lengthOf(a) ? b : a;

/** When each executor had room for another task. It is worked out on first use, which few logs come to. */
export class FreeCores {
  private stretches: Stretch[] | undefined;
  /** The longest of each block of stretches, so that many stages need not each read them all. */
  private readonly blocks: (Stretch | undefined)[] = [];

  constructor(private readonly log: SparkLog) {}

  /** The longest time in that span for which one executor had room without a break. */
  longest(from: number, to: number): Stretch | undefined {
    if (!(to - from >= MIN_STRETCH_MS)) return undefined;
    const stretches = this.stretches ?? this.find();
    const firstInside = firstWhere(stretches, (stretch) => stretch.from > from);
    const firstBeyond = firstWhere(stretches, (stretch) => stretch.to >= to);
    const clipped = (stretch: Stretch | undefined): Stretch | undefined =>
      stretch && {
        from: Math.max(from, stretch.from),
        to: Math.min(to, stretch.to),
        executor: stretch.executor,
      };
    let best = longer(undefined, clipped(stretches[firstInside - 1]));
    for (let at = firstInside; at < firstBeyond; ) {
      const isWholeBlock = at % BLOCK === 0 && at + BLOCK <= firstBeyond;
      best = longer(best, isWholeBlock ? this.blocks[at / BLOCK] : stretches[at]);
      at += isWholeBlock ? BLOCK : 1;
    }
    return longer(best, clipped(stretches[firstBeyond]));
  }

  private find(): Stretch[] {
    this.stretches = outermost(findStretches(this.log));
    for (const [at, stretch] of this.stretches.entries()) {
      const block = Math.floor(at / BLOCK);
      this.blocks[block] = longer(this.blocks[block], stretch);
    }
    return this.stretches;
  }
}
