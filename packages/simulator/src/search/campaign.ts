import type { Subject } from "../harness/subject.js";
import { Conduct, type Shortfall } from "../player/compare.js";
import type { ScenarioHarness } from "../player/scenario-harness.js";
import { Transcript } from "../player/transcript.js";
import { mix, seededRandom } from "../random.js";
import { unrecordedIn } from "../scenario/features.js";
import type { Scenario } from "../scenario/schema.js";
import { Corpus } from "./corpus.js";
import { StateTrace } from "./coverage.js";
import { type Genome, RandomSchedule } from "./random-schedule.js";
import { addRun, hasLoop, isModel, judge, LOOPS, subjectsOf, type Tally, type Target } from "./tally.js";
import { forASlice, returnsInTime } from "./watchdog.js";

/** Schedules that learn from one another. Campaigns share nothing, so threads can take them in any order. */
export const CAMPAIGN_RUNS = 100_000;
/** It shows a common fault sooner than a thread would start. */
export const FIRST_CAMPAIGN_RUNS = 1000;
const BATCH_RUNS = 500;
/** A real Spark is a hundred times slower than the model. */
const BRIDGED_BATCH_RUNS = 50;

class Campaign {
  private readonly corpus: Corpus;
  private readonly trace = new StateTrace();
  /** Proposed, and not yet played to its end. */
  private pending: Genome | undefined = undefined;

  constructor(
    private readonly target: Target,
    seed: number,
  ) {
    this.corpus = new Corpus(seededRandom(seed), subjectsOf(target).flatMap(unrecordedIn));
  }

  play(runs: number): Tally {
    const tally: Tally = { runs: 0, steps: 0, failures: [] };
    const playSome = forASlice(() => {
      this.playNext(tally);
      return tally.runs < runs;
    });
    while (tally.runs < runs) {
      // The machine may only have stalled, so the schedule gets a second chance.
      if (returnsInTime(playSome, this.target) || tally.runs === runs || returnsInTime(playSome)) continue;
      const { scenario, write } = this.transcriptOf(this.pending as Genome);
      returnsInTime(write);
      addRun(tally, scenario.steps.length, { violation: LOOPS, scenario });
      break;
    }
    return tally;
  }

  private playNext(tally: Tally): void {
    const { trace, target } = this;
    this.pending ??= this.corpus.propose();
    const genome = this.pending;
    const conduct = target.against && new Conduct();
    const schedule = new RandomSchedule(genome, target.subject, conduct ? [conduct] : [], trace);
    trace.clear(genome.legs.at(-1)?.step ?? 0, genome.features);
    schedule.run();
    const isSuspect = conduct ? this.differs(schedule, conduct) : !schedule.world.harness.converges();
    let failure: Shortfall | undefined;
    if (isSuspect) {
      const { scenario, write } = this.transcriptOf(genome);
      write();
      failure = judge(scenario, target);
    }
    // A fault that is found already would crowd out the rest.
    if (!failure) this.corpus.learn(genome, trace, schedule.steps);
    addRun(tally, schedule.steps, failure);
    this.pending = undefined;
  }

  /** Most genomes go the same way on both variants, and then need no fair comparison. */
  private differs(mine: RandomSchedule, myConduct: Conduct): boolean {
    const theirConduct = new Conduct();
    const theirs = new RandomSchedule(mine.genome, this.target.against as Subject, [theirConduct]);
    theirs.run();
    return summaryOf(mine.world.harness, myConduct) !== summaryOf(theirs.world.harness, theirConduct);
  }

  /** The scenario has the steps that `write` gets through. */
  private transcriptOf(genome: Genome): { scenario: Scenario; write(): void } {
    const transcript = new Transcript();
    return {
      scenario: { name: "a random schedule", ...genome.setup, steps: transcript.steps },
      write: () => new RandomSchedule(genome, this.target.subject, [transcript]).run(),
    };
  }
}

/** Drains a run, and hashes all that a comparison looks at. */
function summaryOf(harness: ScenarioHarness, conduct: Conduct): number {
  harness.drain();
  const left = harness.leftRunning;
  const isSound = harness.ended && harness.converges();
  return mix(mix(mix(conduct.hash, left), harness.runs.launches), isSound ? 1 : 0);
}

/** Plays one campaign, a batch at a time. A policy that loops ends it. */
export function* playCampaign(target: Target, seed: number, runs: number): Generator<Tally> {
  const campaign = new Campaign(target, seed);
  const batchRuns = isModel(target) ? BATCH_RUNS : BRIDGED_BATCH_RUNS;
  for (let played = 0; played < runs; played += batchRuns) {
    const tally = campaign.play(Math.min(batchRuns, runs - played));
    yield tally;
    if (hasLoop(tally)) return;
  }
}
