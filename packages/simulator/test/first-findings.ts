import { explore } from "../src/index.js";

/** Stops at the first batch of schedules that finds anything. */
export function firstFindings(variant, options = {}) {
  const stop = new AbortController();
  const onProgress = (_runs, _total, found) => found > 0 && stop.abort();
  return explore(variant, { ...options, signal: stop.signal, onProgress });
}
