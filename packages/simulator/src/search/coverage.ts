import { type Note, Scheduler, type StageView, type TaskSetView } from "@stagelab/scheduler";
import { mix } from "../random.js";
import type { RandomSchedule } from "./random-schedule.js";

/** There are five kinds ("levels") of abstract state. The corpus picks a level first, so each gets equal attention. */
export const LEVELS = 5;
export const STATES_A_LEVEL = 2 ** 13;
const MOST_STATES_A_RUN = 2048;
/** Random jobs have fewer stages and partitions than these. A row's last slot is for notes about the whole stage. */
const MOST_STAGES = 8;
const WIDTH = 8;

/** A cheap hash that is just good enough to tell apart the few strings that notes contain. */
const hashOfWord = (word: string): number =>
  ((word.length * 31 + word.charCodeAt(0)) * 31 + word.charCodeAt(word.length >> 1)) * 31 +
  word.charCodeAt(word.length - 2);

const TASK_STATES = { absent: 0, finished: 1, idle: 2, busy: 3 };

/** `stateOf` calls a policy, which may throw. Ignore that here, so that it is reported when the scheduler calls it. */
function taskStateOf(set: TaskSetView, partition: number): number {
  try {
    return TASK_STATES[set.stateOf(partition)];
  } catch {
    return TASK_STATES.absent;
  }
}

/** The abstract states that one run passes through: the search's measure of coverage. Each is a small hash. */
export class StateTrace {
  readonly states = new Uint16Array(MOST_STATES_A_RUN);
  /** The step at which each was reached. */
  readonly steps = new Uint8Array(MOST_STATES_A_RUN);
  size = 0;
  /** States before this step are not listed, because the mutant's parent has already listed them. */
  private firstStep = 0;
  private features = 0;
  private readonly lastSymbols = new Int32Array(MOST_STAGES * WIDTH);
  /** A bit for each stage that the current step has made a note about. */
  private touched = 0;

  /** Starts a new run. `features` is mixed into the states, so a rare kind of setup gets states of its own. */
  clear(firstStep: number, features: number): void {
    this.lastSymbols.fill(0);
    this.size = this.touched = 0;
    this.firstStep = firstStep;
    this.features = features;
  }

  /**
   * Turns a note into a symbol, such as "a task of an outdated attempt failed while the DAG queue was held".
   * Level 0 is the symbol alone. Level 1 is the last two symbols of the same partition or stage.
   */
  note(note: Note, run: RandomSchedule): void {
    const { type } = note;
    if (type === "resultAccepted" || type === "taskSetRemoved" || type === "outputRegistered") return;
    const {
      stage,
      attempt,
      partition = WIDTH - 1,
    } = note as { stage: number; attempt?: number; partition?: number };
    let kind = hashOfWord(type);
    if (type === "stageEnded") kind += hashOfWord(note.how);
    else if (type === "taskFailed") kind += hashOfWord(note.failure.kind);
    else if (type === "outputLost") kind += hashOfWord(note.cause);
    else if (type === "stageSubmitted" && note.partitions.length === 0) kind++;
    const { dag, results } = run.world.harness.held;
    const age = attempt === undefined || attempt === run.newestAttempts[stage] ? (attempt ? 1 : 0) : 2;
    const symbol = mix(kind, 4 * age + (dag ? 2 : 0) + (results ? 1 : 0));
    const slot = stage * WIDTH + partition;
    if (run.steps >= this.firstStep) {
      this.add(0, mix(this.features, symbol), run.steps);
      this.add(1, mix(this.lastSymbols[slot] as number, symbol), run.steps);
    }
    this.lastSymbols[slot] = symbol;
    this.touched |= 1 << stage;
  }

  /**
   * Reads three more levels from the model. Level 2 is one partition's status, such as "finished in the task set,
   * awaited by the DAG scheduler, no output". Level 3 is the set of those in a stage. Level 4 is the status of all the
   * stages.
   */
  afterStep({ world, steps }: RandomSchedule): void {
    const { scheduler, hasBacklog, crash } = world.harness;
    const { touched } = this;
    this.touched = 0;
    if (touched === 0 || steps < this.firstStep || crash || !(scheduler instanceof Scheduler)) return;
    let stages = 0;
    for (const stage of scheduler.stages()) {
      const { running, waiting, isAvailable, hasFailedAttempt, isMapStage } = stage;
      const progress = running ? (running.isZombie ? 3 : 2) : waiting ? 1 : 0;
      const status = 8 * progress + (isAvailable ? 4 : 0) + (hasFailedAttempt ? 2 : 0) + (isMapStage ? 1 : 0);
      stages = (stages + mix(0, status)) | 0;
      if (running && touched & (1 << stage.id))
        this.addPartitionStatuses(stage, running, 2 * status + (hasBacklog ? 1 : 0), steps);
    }
    this.add(4, stages, steps);
  }

  private addPartitionStatuses(stage: StageView, running: TaskSetView, status: number, step: number): void {
    const awaited = stage.awaitedPartitions();
    let statuses = 0;
    for (let partition = 0, next = 0; partition < stage.partitions; partition++) {
      const isAwaited = next < awaited.length && awaited[next] === partition;
      if (isAwaited) next++;
      const partitionStatus =
        4 * taskStateOf(running, partition) + (isAwaited ? 2 : 0) + (stage.has(partition) ? 1 : 0);
      this.add(2, 16 * status + partitionStatus, step);
      statuses |= 1 << partitionStatus;
    }
    this.add(3, (status << 16) | statuses, step);
  }

  private add(level: number, state: number, step: number): void {
    if (this.size === MOST_STATES_A_RUN) return;
    this.steps[this.size] = step;
    this.states[this.size++] = level * STATES_A_LEVEL + (mix(0, state) >>> 19);
  }
}
