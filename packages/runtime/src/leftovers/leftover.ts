/** Something that a task started and did not await. */
export interface Leftover {
  /** Completes "The job is waiting for …". */
  readonly name: string;
  /**
   * - `working`: the executor starts no other task until it ends, so that unawaited writes cannot pile up.
   * - `waiting`: the executor goes on to other tasks, but none of them counts as done until it ends.
   * - `idle`: it would never end, so it holds nothing up.
   */
  readonly state: "working" | "waiting" | "idle";
  /** Stops an idle leftover from keeping the process alive. Called only when the job is done. */
  readonly release?: () => void;
}

/** How long a peer may take to answer before its connection counts as idle. */
export const ANSWER_MS = 10_000;
/** At the end of the job, an answer that may come in parts gets this long to go on. */
export const PAUSE_MS = 1000;

const lastTraffic = new WeakMap<object, { traffic: number; since: number }>();

/** `traffic` is any count that changes while the peer is in use, such as the bytes sent and received. */
export function idleAfter(silenceMs: number, peer: object, traffic: number): Leftover["state"] {
  const now = performance.now();
  let last = lastTraffic.get(peer);
  if (last?.traffic !== traffic) {
    last = { traffic, since: now };
    lastTraffic.set(peer, last);
  }
  return now - last.since >= silenceMs ? "idle" : "waiting";
}

/** Has `listener` called after each call of a method, for the facts that Node does not publish. */
export function afterEachCall<Self extends object, Result = unknown>(
  owner: Self,
  method: keyof Self,
  listener: (self: Self, args: unknown[], result: Result) => void,
): void {
  const original = owner[method] as (...args: unknown[]) => Result;
  function observed(this: Self, ...args: unknown[]): Result {
    const result = original.apply(this, args);
    listener(this, args, result);
    return result;
  }
  owner[method] = observed as Self[keyof Self];
}
