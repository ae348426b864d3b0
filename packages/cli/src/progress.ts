import { SingleBar } from "cli-progress";
import { printable } from "./terminal.js";

export interface Progress {
  update(done: number, total: number, label?: string): void;
  /** Erases the bar. Call it before printing anything else. */
  stop(): void;
}

/** A one-line bar on stderr. It prints nothing unless stderr is a terminal. */
export function startProgress(format = "{bar} {value}/{total}  {label}"): Progress {
  const bar = new SingleBar({
    format,
    barsize: 24,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    clearOnComplete: true,
    // Cut long lines, and leave the terminal's modes alone, so that Ctrl-C has nothing to restore.
    linewrap: true,
  });
  let started = false;
  return {
    update(done, total, label = "") {
      const payload = { label: printable(label) };
      if (!started) bar.start(total, done, payload);
      started = true;
      bar.setTotal(total);
      bar.update(done, payload);
    },
    stop: () => bar.stop(),
  };
}
