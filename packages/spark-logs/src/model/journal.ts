import { grown } from "@stagelab/scheduler";
import type { Attempt, Stage } from "./spark-log.js";

/** Anything but a task's start or end. Executors are positions in the log's `executors`. */
export type Happening =
  | { readonly type: "attemptSubmitted" | "attemptEnded"; readonly attempt: Attempt }
  | ({ readonly time: number } & (
      | { readonly type: "executorAdded" | "executorRemoved"; readonly executor: number }
      // Only a driver log has the rest.
      | { readonly type: "filesLost"; readonly executor: number }
      | { readonly type: "hostFilesLost"; readonly host: string }
      | { readonly type: "bogusSuccess"; readonly stage: Stage; readonly partition: number }
    ));

export interface Visitor {
  started?(row: number, seq: number): void;
  ended?(row: number, seq: number): void;
  happened?(happening: Happening, seq: number): void;
}

const [STARTED, ENDED, SUBMITTED, ATTEMPT_ENDED, KINDS] = [0, 1, 2, 3, 4];
const MARK = -(2 ** 31);

/** The order in which the log told things, at four bytes for a task's start or end. `seq` is a position. */
export class Journal {
  length = 0;
  private entries = new Int32Array(64);
  private readonly happenings: Happening[] = [];

  constructor(private readonly attempts: readonly Attempt[]) {}

  started(row: number): number {
    return this.append(row * KINDS + STARTED);
  }

  ended(row: number): number {
    return this.append(row * KINDS + ENDED);
  }

  happened(happening: Happening): number {
    // There are two of these for each stage, so they are kept as numbers too.
    if ("attempt" in happening)
      return this.append(
        happening.attempt.position * KINDS + (happening.type === "attemptEnded" ? ATTEMPT_ENDED : SUBMITTED),
      );
    return this.append(-this.happenings.push(happening));
  }

  /** Takes up a place and tells nothing, so that what comes next has a later `seq`. */
  mark(): number {
    return this.append(MARK);
  }

  walk(visitor: Visitor, from = 0, to = this.length): void {
    for (let seq = from; seq < to; seq++) {
      const entry = this.entries[seq] as number;
      if (entry === MARK) continue;
      const kind = entry % KINDS;
      const position = (entry - kind) / KINDS;
      if (entry < 0) visitor.happened?.(this.happenings[-entry - 1] as Happening, seq);
      else if (kind === STARTED) visitor.started?.(position, seq);
      else if (kind === ENDED) visitor.ended?.(position, seq);
      else
        visitor.happened?.(
          {
            type: kind === SUBMITTED ? "attemptSubmitted" : "attemptEnded",
            attempt: this.attempts[position] as Attempt,
          },
          seq,
        );
    }
  }

  private append(entry: number): number {
    if (this.length === this.entries.length) this.entries = grown(this.entries);
    this.entries[this.length] = entry;
    return this.length++;
  }
}
