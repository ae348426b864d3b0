import { constants } from "node:os";
import { printError } from "./terminal.js";

/** Ctrl-C, `kill` or a CI job's time limit, and a terminal that closes. */
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The exit status of a search that was stopped before it found anything, as a shell gives it for that signal. */
export const interruptedStatus = (stop: AbortSignal): number =>
  128 + constants.signals[stop.reason as NodeJS.Signals];

/** From now on, each of those aborts the signal and leaves the process to finish. A second one ends it at once. */
export function stopOnInterrupt(): AbortSignal {
  const stop = new AbortController();
  const interrupt = (signal: NodeJS.Signals): void => {
    if (stop.signal.aborted) return;
    stop.abort(signal);
    printError("\nStopping.");
    // A package manager passes on the first again, hence the delay.
    for (const name of SIGNALS) setTimeout(() => process.off(name, interrupt), 500).unref();
  };
  for (const name of SIGNALS) process.on(name, interrupt);
  return stop.signal;
}
