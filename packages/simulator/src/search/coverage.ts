import type { Note, SchedulerEvent } from "@stagelab/scheduler";
import type { Harness } from "../harness/harness.js";
import type { Watcher } from "../harness/watcher.js";
import { mix, type Random } from "../random.js";
import type { Genome } from "./random-schedule.js";

const STATES = 2 ** 16;
/** No stage of a drawn job has more partitions. */
const WIDTH = 8;
const TOURNAMENT = 4;
const MUTANT_SHARE = 0.75;
const DEPTH = 3;
const MAX_TURN_STEP = 60;

const words = new Map<unknown, number>();

/** Depends on the text alone, so that every thread agrees. */
function hashOfWord(word: string): number {
  let hash = words.get(word);
  if (hash === undefined) {
    hash = Buffer.from(word).reduce(mix, 0);
    words.set(word, hash);
  }
  return hash;
}

function hashOfNote(note: Note): number {
  const detail = note as { how?: string; cause?: string; source?: string; failure?: { kind: string } };
  const word = detail.how ?? detail.cause ?? detail.source ?? detail.failure?.kind;
  return hashOfWord(note.type) + (word === undefined ? 0 : hashOfWord(word));
}

/**
 * Sums up one run as abstract states. A state is the last few things that happened to one partition or stage: which
 * kind of note, in reply to which kind of event, from a current or an old attempt, and with which queues held.
 */
export class StateTrace implements Watcher {
  readonly states: number[] = [];
  /** The step at which each was reached. */
  readonly steps: number[] = [];
  private schedule = { steps: 0 };
  private readonly histories: number[] = [];
  private readonly newestAttempts: number[] = [];
  private context = 0;

  follow(schedule: { steps: number }): void {
    this.schedule = schedule;
  }

  event({ type }: SchedulerEvent, { held }: Harness): void {
    this.context = (type === "executorLost" ? 4 : 0) + (held.dag ? 2 : 0) + (held.results ? 1 : 0);
  }

  note(note: Note): void {
    const {
      stage,
      attempt,
      partition = WIDTH - 1,
    } = note as { stage: number; attempt?: number; partition?: number };
    if (note.type === "stageSubmitted") this.newestAttempts[stage] = note.attempt;
    const isOld = attempt !== undefined && attempt !== this.newestAttempts[stage];
    const symbol = mix(hashOfNote(note), 4 * this.context + (isOld ? 2 : 0) + (attempt ? 1 : 0)) >>> 24;
    const slot = stage * WIDTH + partition;
    const history = (((this.histories[slot] ?? 0) << 8) | symbol) & (2 ** (8 * DEPTH) - 1);
    this.histories[slot] = history;
    this.states.push(mix(0, history) >>> 16);
    this.steps.push(this.schedule.steps);
  }
}

/** Keeps the shortest way found to each state, and proposes schedules that go there and then turn another way. */
export class Corpus {
  private readonly visits = new Uint32Array(STATES);
  private readonly ways = new Map<number, { readonly genome: Genome; readonly step: number }>();
  private readonly known: number[] = [];

  constructor(private readonly random: Random) {}

  propose(): Genome {
    const { random, visits, known } = this;
    const seed = random.int32();
    if (known.length === 0 || !random.chance(MUTANT_SHARE)) return { seed, turns: [] };
    // The rarest of a few: a state that every run passes through is not worth going back to.
    let state = random.pick(known);
    for (let round = 1; round < TOURNAMENT; round++) {
      const rival = random.pick(known);
      if ((visits[rival] as number) < (visits[state] as number)) state = rival;
    }
    visits[state] = (visits[state] as number) + 1;
    const way = this.ways.get(state) as { genome: Genome; step: number };
    const step = Math.max(0, way.step + 1 - (random.chance(0.5) ? 0 : random.int(1, 4)));
    return {
      seed: way.genome.seed,
      turns: [...way.genome.turns.filter((turn) => turn.step < step), { step, seed }],
    };
  }

  learn(genome: Genome, { states, steps }: StateTrace): void {
    const lastTurn = genome.turns.at(-1)?.step ?? 0;
    for (let index = 0; index < states.length; index++) {
      const [state, step] = [states[index] as number, steps[index] as number];
      if (step < lastTurn || step > MAX_TURN_STEP) continue;
      const visits = this.visits[state] as number;
      this.visits[state] = visits + 1;
      if (visits === 0) this.known.push(state);
      if (visits === 0 || (visits < 256 && step < (this.ways.get(state)?.step as number)))
        this.ways.set(state, { genome, step });
    }
  }
}
