import type { SparkLog } from "../model/spark-log.js";

export interface Stretch {
  readonly from: number;
  readonly to: number;
  readonly executor: number;
}

/** A shorter one is only the pause between two tasks. */
const MIN_STRETCH_MS = 1000;
const UNITS_MS: Readonly<Record<string, number>> = {
  us: 0.001,
  ms: 1,
  s: 1000,
  m: 6e4,
  min: 6e4,
  h: 36e5,
  d: 864e5,
};

export const lengthOf = (stretch: Stretch | undefined): number => (stretch ? stretch.to - stretch.from : 0);

/** How long Spark may leave a core idle on purpose, in the hope of a better place for a task. */
export function localityWaitMs({ settings }: SparkLog): number {
  let total = 0;
  for (const level of ["process", "node", "rack"]) {
    const wait = settings.get(`spark.locality.wait.${level}`) ?? settings.get("spark.locality.wait") ?? "3s";
    const [, amount = 0, unit] = /(\d+)\s*([a-z]*)/.exec(wait.toLowerCase()) ?? [];
    total += Number(amount) * (UNITS_MS[unit ?? ""] ?? 1);
  }
  return total;
}

function findStretches(log: SparkLog): Stretch[] {
  const { tasks, settings } = log;
  const cpus = Number(settings.get("spark.task.cpus")) || 1;
  // Where the log does not say how many tasks fit, only an executor that runs none counts as free.
  const needsMore = [...settings.keys()].some((name) => name.startsWith("spark.task.resource."));
  const slots = log.executors.map(({ cores, isReserved }) => {
    if (isReserved) return 0;
    return cores && !needsMore ? Math.floor(cores / cpus) : 1;
  });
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
  for (const [executor, from] of freeSince) {
    stretches.push({ from, to: log.endTime, executor });
  }
  return stretches;
}

/** When each executor had room for another task. It is worked out on first use, which few logs come to. */
export class FreeCores {
  private stretches: Stretch[] | undefined;

  constructor(private readonly log: SparkLog) {}

  /** The longest time in that span for which one executor had room without a break. */
  longest(from: number, to: number): Stretch | undefined {
    if (!(to - from >= MIN_STRETCH_MS)) return undefined;
    this.stretches ??= findStretches(this.log);
    let best: Stretch | undefined;
    for (const stretch of this.stretches) {
      const within = {
        from: Math.max(from, stretch.from),
        to: Math.min(to, stretch.to),
        executor: stretch.executor,
      };
      if (lengthOf(within) > lengthOf(best)) best = within;
    }
    return best;
  }
}
