import type { Watcher } from "../harness/watcher.js";
import { Conduct, type Shortfall } from "../player/compare.js";
import { ScenarioHarness } from "../player/scenario-harness.js";
import { Transcript } from "../player/transcript.js";
import { seededRandom } from "../random.js";
import { unrecordedIn } from "../scenario/features.js";
import type { Scenario } from "../scenario/schema.js";
import { Corpus } from "./corpus.js";
import { StateTrace } from "./coverage.js";
import { type Genome, RandomSchedule } from "./random-schedule.js";
import { addRun, hasLoop, isModel, judge, LOOPS, subjectsOf, type Tally, type Target } from "./tally.js";
import { returnsInTime } from "./watchdog.js";

/** Schedules that learn from one another. Campaigns share nothing, so threads can take them in any order. */
export const CAMPAIGN_RUNS = 50_000;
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
    const playAll = (): void => {
      while (tally.runs < runs) this.playNext(tally);
    };
    // A slow batch is no finding. A schedule that uses up the time on its own is.
    while (!returnsInTime(playAll, this.target)) {
      if (tally.runs === runs || returnsInTime(() => this.playNext(tally))) continue;
      const transcript = new Transcript();
      const schedule = this.schedule(this.pending as Genome, [transcript]);
      returnsInTime(() => schedule.run());
      addRun(tally, schedule.steps, { violation: LOOPS, scenario: scenarioOf(schedule, transcript) });
      break;
    }
    return tally;
  }

  private schedule(genome: Genome, watchers: Watcher[], trace?: StateTrace): RandomSchedule {
    return new RandomSchedule(genome, this.target.subject, watchers, trace);
  }

  private playNext(tally: Tally): void {
    this.pending ??= this.corpus.propose();
    const genome = this.pending;
    const { trace } = this;
    const [conduct, transcript] = [new Conduct(), new Transcript()];
    const schedule = this.schedule(genome, this.target.against ? [conduct, transcript] : [], trace);
    trace.clear(genome.legs.at(-1)?.step ?? 0, genome.features);
    schedule.run();
    const failure = this.target.against
      ? this.compare(schedule, conduct, transcript)
      : this.check(schedule, genome);
    // A fault that is found already would crowd out the rest.
    if (!failure) this.corpus.learn(genome, trace, schedule.steps);
    addRun(tally, schedule.steps, failure);
    this.pending = undefined;
  }

  private check({ world }: RandomSchedule, genome: Genome): Shortfall | undefined {
    if (world.harness.converges()) return undefined;
    const transcript = new Transcript();
    const again = this.schedule(genome, [transcript]);
    again.run();
    return judge(scenarioOf(again, transcript), this.target);
  }

  /** Most schedules go the same way on both, and one more play shows that. */
  private compare(schedule: RandomSchedule, conduct: Conduct, transcript: Transcript): Shortfall | undefined {
    const scenario = scenarioOf(schedule, transcript);
    const theirs = new Conduct();
    const other = new ScenarioHarness(scenario, this.target.against as Target["subject"], [theirs]);
    other.start();
    for (const step of scenario.steps) if (!other.ended) other.play(step);
    const { harness } = schedule.world;
    for (const each of [harness, other]) each.drain();
    const areAlike = conduct.hash === theirs.hash && unstopped(harness) === unstopped(other);
    const isSound = harness.ended && harness.converges();
    return areAlike && isSound && harness.runs.launches === launchesInAll(other)
      ? undefined
      : judge(scenario, this.target);
  }
}

const unstopped = ({ running }: ScenarioHarness): number =>
  running.filter(({ askedToStop }) => !askedToStop).length;

function launchesInAll(harness: ScenarioHarness): number {
  harness.converges();
  return harness.runs.launches;
}

function scenarioOf({ genome }: RandomSchedule, { steps }: Transcript): Scenario {
  return { name: "a random schedule", ...genome.setup, steps: [...steps] };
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
