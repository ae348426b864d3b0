import TinyQueue from "tinyqueue";

interface Spans {
  readonly executor: ArrayLike<number>;
  readonly start: ArrayLike<number>;
  readonly end: ArrayLike<number>;
}

export interface Lanes {
  /** Tasks by executor, then by start. */
  readonly order: Int32Array;
  /** By task. */
  readonly lane: Int32Array;
  /** The most tasks that one executor ran at once, and at least 1. */
  readonly most: number;
}

/** Gives each task the lowest lane of its executor that is free when it starts, so that none hides another. */
export function assignLanes(spans: Spans): Lanes {
  const executorOf = (task: number) => spans.executor[task] as number;
  const startOf = (task: number) => spans.start[task] as number;
  const endOf = (task: number) => spans.end[task] as number;
  const order = Int32Array.from({ length: spans.start.length }, (_, task) => task);
  order.sort((a, b) => executorOf(a) - executorOf(b) || startOf(a) - startOf(b));

  const lane = new Int32Array(order.length);
  let most = 1;
  // A task that takes no time holds its lane for that instant.
  const hasLeft = (task: number, time: number) => endOf(task) <= time && startOf(task) < time;
  for (let next = 0; next < order.length; ) {
    const executor = executorOf(order[next] as number);
    const running = new TinyQueue<number>([], (a, b) => endOf(a) - endOf(b) || startOf(a) - startOf(b));
    const free = new TinyQueue<number>();
    let opened = 0;
    for (; next < order.length && executorOf(order[next] as number) === executor; next++) {
      const task = order[next] as number;
      while (running.length > 0 && hasLeft(running.peek() as number, startOf(task))) {
        free.push(lane[running.pop() as number] as number);
      }
      lane[task] = free.pop() ?? opened++;
      running.push(task);
    }
    most = Math.max(most, opened);
  }
  return { order, lane, most };
}
