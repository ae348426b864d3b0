import { isDeepStrictEqual } from "node:util";
import { decode, encode } from "../values/copy.js";

/** Large parameters are compared less often, so that comparing takes at most about a tenth of the time. */
const WORK_PER_CHECK = 10;

export class ParamsChanged extends Error {}

function firstDifference(before: unknown, now: unknown, path: string, depth = 0): string {
  if (depth === 4 || typeof before !== "object" || typeof now !== "object" || !before || !now) return path;
  const [old, fields] = [before, now] as Record<string, unknown>[] as [
    Record<string, unknown>,
    Record<string, unknown>,
  ];
  if (ArrayBuffer.isView(now) || Object.keys(old).length !== Object.keys(fields).length) return path;
  const key = Object.keys(old).find((name) => !isDeepStrictEqual(old[name], fields[name]));
  if (key === undefined) return path;
  const step = Array.isArray(now) ? `[${key}]` : `.${key}`;
  return firstDifference(old[key], fields[key], path + step, depth + 1);
}

/**
 * The tasks of an executor share one copy of the job's parameters, so a change by one would reach later tasks and
 * retries. Freezing would not do: it misses a Map or a typed array, and outside strict mode it drops a write in silence.
 */
export class ParamsGuard {
  private readonly original: Buffer;
  private nextCheckAt = 0;

  constructor(private readonly params: unknown) {
    this.original = encode(params);
  }

  /** Returns false if it is too soon to compare them again. Throws if they have changed. */
  verify(): boolean {
    const startedAt = performance.now();
    if (startedAt < this.nextCheckAt) return false;
    if (!this.isIntact()) {
      const path = firstDifference(decode(this.original), this.params, "params");
      throw new ParamsChanged(
        `a task changed ${path}, which other tasks and retries would see. Change a copy`,
      );
    }
    const tookMs = performance.now() - startedAt;
    this.nextCheckAt = tookMs < 1 ? 0 : startedAt + WORK_PER_CHECK * tookMs;
    return true;
  }

  private isIntact(): boolean {
    try {
      return encode(this.params).equals(this.original);
    } catch {
      // A task has added something that cannot be copied.
      return false;
    }
  }
}
