import type { Subject } from "../harness/subject.js";
import { type Counterexample, RunSummary } from "../player/compare.js";
import type { ScenarioHarness } from "../player/scenario-harness.js";
import { Transcript } from "../player/transcript.js";
import { mix, seededRandom } from "../random.js";
import { unrecordedIn } from "../scenario/features.js";
import type { Scenario } from "../scenario/schema.js";
import { Corpus } from "./corpus.js";
import { StateTrace } from "./coverage.js";
import { type Genome, RandomSchedule } from "./random-schedule.js";
import { addRun, hasLoop, isModel, judge, LOOPS, subjectsOf, type Tally, type Target } from "./tally.js";
import { repeatBriefly, returnsInTime } from "./watchdog.js";

/**
 * A campaign is a series of schedules that share one `Corpus`. Campaigns are independent, so any thread can play one.
 * A longer one meets the rarest known faults no more often for each schedule, and a shorter one less often.
 */
export const CAMPAIGN_RUNS = 25_000;
/** The first campaign is short, because it finds a common fault in less time than a worker thread takes to start. */
export const FIRST_CAMPAIGN_RUNS = 1000;
const BATCH_RUNS = 500;
/** Real Spark is about a hundred times slower than the model, so it reports its progress in smaller batches. */
const BRIDGED_BATCH_RUNS = 50;

class Campaign {
  private readonly corpus: Corpus;
  private readonly trace = new StateTrace();
  /** The schedule being played. It is kept so that it can be played again if the watchdog interrupts it. */
  private pending: Genome | undefined = undefined;

  constructor(
    private readonly target: Target,
    seed: number,
  ) {
    this.corpus = new Corpus(seededRandom(seed), subjectsOf(target).flatMap(unrecordedIn));
  }

  play(runs: number): Tally {
    const tally: Tally = { runs: 0, steps: 0, failures: [] };
    const playSome = repeatBriefly(() => {
      this.playNext(tally);
      return tally.runs < runs;
    });
    while (tally.runs < runs) {
      // A timeout may only mean that the machine stalled, so try the schedule once more before reporting a loop.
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
    const summary = target.against && new RunSummary();
    const schedule = new RandomSchedule(genome, target.subject, summary ? [summary] : [], trace);
    trace.clear(genome.phases.at(-1)?.step ?? 0, genome.features);
    schedule.run();
    const isSuspect = summary ? this.differs(schedule, summary) : !schedule.world.harness.converges();
    let failure: Counterexample | undefined;
    if (isSuspect) {
      const { scenario, write } = this.transcriptOf(genome);
      write();
      failure = judge(scenario, target);
    }
    // Do not mutate a failing schedule: its mutants would mostly find the same fault again, and crowd out others.
    if (!failure) this.corpus.learn(genome, trace, schedule.steps);
    addRun(tally, schedule.steps, failure);
    this.pending = undefined;
  }

  /** A quick test of whether the two variants behave differently. Only then is the slow, fair comparison needed. */
  private differs(mine: RandomSchedule, mySummary: RunSummary): boolean {
    const theirSummary = new RunSummary();
    const theirs = new RandomSchedule(mine.genome, this.target.against as Subject, [theirSummary]);
    theirs.run();
    return drainedHash(mine.world.harness, mySummary) !== drainedHash(theirs.world.harness, theirSummary);
  }

  /** The scenario starts with no steps, and `write` plays the genome to fill them in. If it is interrupted, they stay. */
  private transcriptOf(genome: Genome): { scenario: Scenario; write(): void } {
    const transcript = new Transcript();
    return {
      scenario: { name: "a random schedule", ...genome.setup, steps: transcript.steps },
      write: () => new RandomSchedule(genome, this.target.subject, [transcript]).run(),
    };
  }
}

/** Drains a run, and hashes all that a comparison looks at. */
export function drainedHash(harness: ScenarioHarness, summary: RunSummary): number {
  harness.drain();
  const left = harness.leftRunning;
  const isSound = harness.ended && harness.converges();
  return mix(mix(mix(summary.hash, left), harness.runs.launches), isSound ? 1 : 0);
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
