import type { Subject } from "../harness/subject.js";
import type { Watcher } from "../harness/watcher.js";
import { Transcript } from "../player/transcript.js";
import { type Random, seededRandom } from "../random.js";
import { isDecommission, unrecordedIn } from "../scenario/features.js";
import type { Setup } from "../scenario/jobs.js";
import type { Scenario } from "../scenario/schema.js";
import { Corpus } from "./corpus.js";
import { StateTrace } from "./coverage.js";
import { type Genome, RandomSchedule } from "./random-schedule.js";
import { randomSwarmConfig } from "./swarm-config.js";

/**
 * A quick test of whether two builds differ. The search plays each schedule on a model, whose state it can see and
 * steer by. Both builds then get the run's events all at once, with no wait for an answer to each.
 */
export interface Screen {
  readonly model: Subject;
  /** Takes down one run of the model. `send` hands it to the builds. */
  watch(setup: Setup): Watcher & { send(): void };
  /** For each run sent since the last call: how many events it took until the builds differed, if they did. */
  differences(): (number | undefined)[];
}

/** A schedule up to the step at which two builds differ. */
export interface Divergence extends Pick<Scenario, "steps"> {
  readonly setup: Setup;
  /** Its position in the search, counted from 1. */
  readonly run: number;
}

const CONTINUATION_STEPS = 15;

/** Searches a model, and lets the screen pick out the schedules on which the builds differ. */
export class DivergenceSearch {
  runs = 0;
  steps = 0;
  private readonly corpus: Corpus;
  private readonly trace = new StateTrace();

  /** `builds` may each lack a feature, which is then never drawn. */
  constructor(
    private readonly screen: Screen,
    builds: readonly Subject[],
    seed: number,
  ) {
    this.corpus = new Corpus(seededRandom(seed), [screen.model, ...builds].flatMap(unrecordedIn));
  }

  play(runs: number): Divergence[] {
    const played = Array.from({ length: runs }, () => this.playNext());
    return this.screen
      .differences()
      .flatMap((events, index) => (events === undefined ? [] : (played[index]?.(events) ?? [])));
  }

  /** Returns a way to cut the schedule after some of its events. */
  private playNext(): (events: number) => Divergence {
    const { corpus, screen, trace } = this;
    const genome = corpus.propose();
    const [transcript, copy] = [new Transcript(), screen.watch(genome.setup)];
    const stepsAfter = [0];
    const counter: Watcher = { event: () => void stepsAfter.push(transcript.steps.length) };
    const schedule = new RandomSchedule(genome, screen.model, [transcript, counter, copy], trace);
    trace.clear(genome.phases.at(-1)?.step ?? 0, genome.features);
    schedule.run();
    const { harness } = schedule.world;
    harness.drain();
    if (harness.ended) harness.windDown(undefined, copy);
    if (harness.ended && !harness.isBroken) corpus.learn(genome, trace, schedule.steps);
    copy.send();
    this.steps += schedule.steps;
    const run = ++this.runs;
    return (events) => ({ setup: genome.setup, steps: transcript.steps.slice(0, stepsAfter[events]), run });
  }
}

/** A schedule that goes on at random from a divergence, since the harm that it does may take more failures to show. */
export function continuationOf({ setup, steps }: Divergence, random: Random): Genome {
  const config = { ...randomSwarmConfig(random), stepsBeforeFailures: 0 };
  const phases = [{ step: 0, random: random.split(), config, failures: random.int(0, 4) }];
  return {
    setup,
    decommissions: steps.some(isDecommission),
    features: 0,
    script: steps,
    phases,
    steps: CONTINUATION_STEPS,
  };
}
