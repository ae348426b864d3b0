import { printError } from "./terminal.js";

/** The exit status of a search that Ctrl-C stopped before it found anything. */
export const INTERRUPTED = 130;

/** From now on, Ctrl-C aborts the signal and leaves the process to finish. A second one ends it at once. */
export function stopOnInterrupt(): AbortSignal {
  const stop = new AbortController();
  const interrupt = (): void => {
    if (stop.signal.aborted) return;
    stop.abort();
    printError("\nStopping.");
    // A package manager passes on the first again, hence the delay.
    setTimeout(() => process.off("SIGINT", interrupt), 500).unref();
  };
  process.on("SIGINT", interrupt);
  return stop.signal;
}
