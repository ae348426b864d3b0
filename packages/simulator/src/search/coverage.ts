import type { Note } from "@stagelab/scheduler";
import { mix } from "../random.js";
import type { RandomSchedule } from "./random-schedule.js";

/** States come in levels, from coarse to fine. */
export const LEVELS = 5;
export const STATES_A_LEVEL = 2 ** 13;
const MOST_STATES_A_RUN = 500 * LEVELS;
/** No drawn job is larger. A stage's own history takes the last place of its row. */
const MOST_STAGES = 8;
const WIDTH = 8;

/** Enough to tell apart the few words that notes use. */
const hashOfWord = (word: string): number =>
  ((word.length * 31 + word.charCodeAt(0)) * 31 + word.charCodeAt(word.length >> 1)) * 31 +
  word.charCodeAt(word.length - 2);

/**
 * Sums up one run as abstract states. A symbol is a kind of note, from a first, a later or an outdated attempt, with
 * the queues that are held. The levels are the last one, two and three symbols of a partition or a stage; the last
 * symbols of all the partitions of a stage together; and those of all the stages.
 */
export class StateTrace {
  readonly states = new Uint16Array(MOST_STATES_A_RUN);
  /** The step at which each was reached. */
  readonly steps = new Uint8Array(MOST_STATES_A_RUN);
  size = 0;
  /** The part of the run that an earlier one has covered is only followed, not listed. */
  private firstStep = 0;
  private features = 0;
  private jobSum = 0;
  private readonly histories = new Int32Array(MOST_STAGES * WIDTH);
  private readonly stageSums = new Int32Array(MOST_STAGES);

  /** `features` stands for the kind of setup, so that a rare kind is explored in its own right. */
  clear(firstStep: number, features: number): void {
    this.histories.fill(0);
    this.stageSums.fill(0);
    this.size = this.jobSum = 0;
    this.firstStep = firstStep;
    this.features = features;
  }

  note(note: Note, run: RandomSchedule): void {
    const { type } = note;
    if (type === "resultAccepted" || type === "taskSetRemoved") return;
    const { harness } = run.world;
    const { stage, partition = WIDTH - 1 } = note as { stage: number; partition?: number };
    const { attempt } = (type === "outputRegistered" ? (harness.runs.of(note)?.task ?? note) : note) as {
      attempt?: number;
    };
    const age = attempt === undefined || attempt === run.newestAttempts[stage] ? (attempt ? 1 : 0) : 2;
    if (type === "outputRegistered" && age < 2) return;
    let kind = hashOfWord(type);
    if (type === "stageEnded") kind += hashOfWord(note.how);
    else if (type === "taskFailed") kind += hashOfWord(note.failure.kind);
    else if (type === "outputLost") kind += hashOfWord(note.cause);
    else if (type === "stageSubmitted" && note.partitions.length === 0) kind++;
    const { dag, results } = harness.held;
    const symbol = (mix(kind, 4 * age + (dag ? 2 : 0) + (results ? 1 : 0)) >>> 22) | 1;
    const slot = stage * WIDTH + partition;
    const before = this.histories[slot] as number;
    const history = ((before << 10) | symbol) & 0x3fff_ffff;
    const sum = (this.stageSums[stage] as number) + symbol ** 2 - (before & 0x3ff) ** 2;
    this.histories[slot] = history;
    this.stageSums[stage] = sum;
    if (partition === WIDTH - 1) this.jobSum += (stage + 1) * (symbol ** 2 - (before & 0x3ff) ** 2);
    if (run.steps < this.firstStep || this.size + LEVELS > MOST_STATES_A_RUN) return;
    this.add(0, mix(this.features, symbol), run.steps);
    this.add(1, history & 0xf_ffff, run.steps);
    this.add(2, history, run.steps);
    this.add(3, sum, run.steps);
    if (partition === WIDTH - 1) this.add(4, this.jobSum, run.steps);
  }

  private add(level: number, state: number, step: number): void {
    this.steps[this.size] = step;
    this.states[this.size++] = level * STATES_A_LEVEL + (mix(0, state) >>> 19);
  }
}
