import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { isCost, isQuietCost, type Violation } from "../checkers/violation.js";
import { SchedulerLoops } from "../harness/subject.js";
import { type Counterexample, findWorseRun, RunSummary } from "../player/compare.js";
import { type Playback, playScenario } from "../player/play.js";
import { findQuietCost } from "../player/quiet-costs.js";
import { Transcript } from "../player/transcript.js";
import { mix, seededRandom } from "../random.js";
import type { Scenario } from "../scenario/schema.js";
import {
  type Builds,
  blame,
  isSmall,
  neighboursOf,
  playAlone,
  savesByLuck,
  savesByRisk,
  withFewerFailures,
} from "./blame.js";
import { drainedHash } from "./campaign.js";
import { continuationOf, type Divergence, DivergenceSearch, type Screen } from "./divergences.js";
import { type Exploration, type Finding, findingOf } from "./findings.js";
import { type Genome, RandomSchedule } from "./random-schedule.js";
import { Plausibility } from "./shrink.js";
import { LOOPS } from "./tally.js";

export interface RegressionOptions {
  /** Played before the search. */
  readonly scenarios: readonly Scenario[];
  /** Plays exactly this many schedules. By default the search is short, and ends at its first regression. */
  readonly runs?: number | undefined;
  readonly seed?: number | undefined;
  /** The known faults that only this build has. Each is a regression, even if a later fix hides its harm in these runs. */
  readonly newFaults?: readonly Counterexample[] | undefined;
  /** The build cures some fault of the catalogue. */
  readonly curesFault?: boolean | undefined;
  /** Preventing a wrong result takes a rerun or an abort, so a cost in a job with a random stage is then its price. */
  readonly curesWrongResult?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((doing: string, done: number, total: number) => void) | undefined;
}

export interface Regression extends Finding {
  count: number;
  /** How the scenario ends on each build. A build that never returns has no playback. */
  readonly plays: { readonly subject: Playback | undefined; readonly against: Playback };
}

export interface Regressions extends Omit<Exploration, "findings"> {
  readonly regressions: Regression[];
  /** One example of the costs that are the price of a cure, if there are any. Its `count` is of them all. */
  readonly price: Regression[];
  /** How many of the scenarios were played. */
  readonly scenarios: number;
  /** How many of the scenarios and schedules the two builds played differently. */
  readonly differing: number;
}

/** A run on which the build does worse, before it is shrunk. `run` is 0 for a scenario. */
interface Suspect extends Counterexample {
  readonly run: number;
}

const DEFAULT_RUNS = 6000;
const FEWEST_RUNS = 500;
const BATCH_RUNS = 100;
/** Following up a difference costs as much as twenty schedules, so the default search ends after this many. */
const DEFAULT_DIFFERING = 200;
/** A difference that is rare gets more continuations, since there may be few others to find its harm. */
const RARE = { differences: 20, continuations: 10 };
/** One bad line often fails in many ways, and each takes seconds to shrink. */
const MOST_SHOWN = 3;
/** Each suspect that is shrunk and then cleared takes seconds, so the default search ends after this many. */
const DEFAULT_CLEARED = 4;
/** Once this many costs of one kind have each turned out to be a price, a long search takes the rest for one too. */
const MOST_PRICES_SHRUNK = 10;

const keyOf = ({ kind, reason }: Violation): string => `${kind}: ${reason}`;
const severityOf = ({ violation }: Suspect): number =>
  isCost(violation) ? 2 : violation.kind === "retained" ? 1 : 0;

class Comparison {
  readonly regressions: Regression[] = [];
  readonly price: Regression[] = [];
  scenarios = 0;
  differing = 0;
  followedUp = 0;
  cleared = 0;
  private suspects: Suspect[] = [];
  /** By `keyOf`. */
  private readonly shrunkAsPrice = new Map<string, number>();
  /** What is being played, in case the scheduler never returns. */
  private current: Omit<Suspect, "violation"> | undefined = undefined;

  constructor(
    private readonly builds: Builds,
    private readonly options: RegressionOptions,
  ) {}

  playScenario(scenario: Scenario): void {
    const { subject, against } = this.builds;
    this.scenarios++;
    this.current = { scenario, run: 0 };
    if (isDeepStrictEqual(playScenario(scenario, subject), playScenario(scenario, against))) return;
    this.differing++;
    this.judge(scenario, 0);
    this.judge(scenario, 0, findQuietCost);
  }

  followUp(divergence: Divergence): void {
    const { setup, steps, run } = divergence;
    this.differing++;
    this.current = { scenario: { name: "a random schedule", ...setup, steps }, run };
    this.judge(this.current.scenario, run, findQuietCost);
    const random = seededRandom(mix(this.options.seed ?? 1, run) >>> 0);
    for (let left = ++this.followedUp <= RARE.differences ? RARE.continuations : 1; left > 0; left--)
      this.playGenome(continuationOf(divergence, random), run);
  }

  /** Shrinks the suspects so far, the worst and then the shortest first, and keeps those that the build is to blame for. */
  async confirm(): Promise<void> {
    const suspects = this.suspects.sort(
      (a, b) => severityOf(a) - severityOf(b) || a.scenario.steps.length - b.scenario.steps.length,
    );
    this.suspects = [];
    for (const suspect of suspects) {
      await setImmediate();
      // A search that is stopped still reports its worst suspect.
      if (this.options.signal?.aborted && suspect !== suspects[0]) return;
      this.current = suspect;
      const known = this.regressions.find((each) => keyOf(each) === keyOf(suspect.violation));
      if (known) known.count++;
      else if (this.regressions.length < MOST_SHOWN) await this.examine(suspect);
    }
  }

  reportNewFaults(): void {
    for (const fault of this.options.newFaults?.slice(0, MOST_SHOWN) ?? []) {
      const play = playAlone(fault.scenario, this.builds.subject);
      this.regressions.push(
        this.regressionOf({ ...fault, run: 0 }, { ...fault, hashOrderDependent: false }, play),
      );
    }
  }

  reportLoop(): void {
    const suspect = {
      ...(this.current as Suspect),
      violation: { ...LOOPS, reason: "the scheduler never returns" },
    };
    this.regressions.unshift(
      this.regressionOf(suspect, { ...suspect, hashOrderDependent: false }, undefined),
    );
  }

  private async examine(suspect: Suspect): Promise<void> {
    const [example] = this.price;
    const key = keyOf(suspect.violation);
    const shrunkAsPrice = this.shrunkAsPrice.get(key) ?? 0;
    const wasPrice = shrunkAsPrice >= MOST_PRICES_SHRUNK || this.isPrice(suspect, withFewerFailures);
    if (wasPrice && example) {
      example.count++;
      return;
    }
    this.options.onProgress?.(`shrinking ${suspect.violation.kind}`, 0, 1);
    const best = await blame(suspect, this.builds);
    const isPrice = wasPrice || (best !== undefined && this.isPrice(best, neighboursOf));
    if (!best || isPrice) this.cleared++;
    if (isPrice) this.shrunkAsPrice.set(key, shrunkAsPrice + 1);
    if (best && isPrice && example) example.count++;
    else if (best)
      (isPrice ? this.price : this.regressions).push(
        this.regressionOf(suspect, best, playAlone(best.scenario, this.builds.subject)),
      );
  }

  private isPrice(
    { violation, scenario }: Counterexample,
    simplify: (scenario: Scenario) => Scenario[],
  ): boolean {
    if (!isCost(violation)) return false;
    if (this.options.curesWrongResult && scenario.stages.some(({ output }) => output)) return true;
    if (!isSmall(scenario)) return false;
    // A build that launches less runs less risk and less work, so a quiet cost needs a known cure to excuse it.
    if (isQuietCost(violation))
      return this.options.curesFault === true && savesByLuck(simplify(scenario), this.builds);
    return savesByLuck(simplify(scenario), this.builds) || savesByRisk(scenario, this.builds);
  }

  private playGenome(genome: Genome, run: number): void {
    const [mine, theirs, transcript, plausibility] = [
      new RunSummary(),
      new RunSummary(),
      new Transcript(),
      new Plausibility(),
    ];
    const schedule = new RandomSchedule(genome, this.builds.subject, [mine, transcript, plausibility]);
    schedule.run();
    // The script came from a model, which may have launched other tasks than this build does.
    if (!plausibility.plausible) return;
    const scenario = { name: "a random schedule", ...genome.setup, steps: [...transcript.steps] };
    const myHash = drainedHash(schedule.world.harness, mine);
    if (
      schedule.world.harness.crash?.error instanceof SchedulerLoops &&
      scenario.steps.length >= (genome.script?.length ?? 0)
    )
      this.current = { scenario, run };
    const other = new RandomSchedule(genome, this.builds.against, [theirs]);
    other.run();
    if (myHash !== drainedHash(other.world.harness, theirs)) this.judge(scenario, run);
  }

  private judge(scenario: Scenario, run: number, compare = findWorseRun): void {
    const found = compare(scenario, this.builds.subject, this.builds.against);
    if (found) this.suspects.push({ ...found, run });
  }

  private regressionOf(
    { run, scenario }: Suspect,
    best: Parameters<typeof findingOf>[1],
    play: Playback | undefined,
  ): Regression {
    const seed = run > 0 ? (this.options.seed ?? 1) : undefined;
    const origin = seed === undefined ? `the scenario ${scenario.name}` : `the comparison from seed ${seed}`;
    return {
      ...findingOf({ count: 1, foundAfter: run }, best, seed, origin),
      shrunk: play !== undefined && isSmall(scenario),
      plays: { subject: play, against: playAlone(best.scenario, this.builds.against) },
    };
  }
}

/** Looks for anything that one build does worse than another: first in the scenarios, and then in random schedules. */
export async function findRegressions(
  builds: Builds,
  screen: Screen,
  options: RegressionOptions,
): Promise<Regressions> {
  const { scenarios, runs = DEFAULT_RUNS, seed = 1, signal, onProgress } = options;
  const started = performance.now();
  const comparison = new Comparison(builds, options);
  const search = new DivergenceSearch(screen, [builds.subject, builds.against], seed);
  const isOver = async (): Promise<boolean> => {
    // So that Ctrl-C is heard.
    await setImmediate();
    const hasEnough =
      comparison.regressions.length > 0 ||
      comparison.followedUp >= DEFAULT_DIFFERING ||
      (comparison.cleared >= DEFAULT_CLEARED && search.runs >= FEWEST_RUNS);
    return signal?.aborted === true || (options.runs === undefined && hasEnough);
  };
  try {
    // A large scenario is slow, and would only repeat what a small one has shown.
    for (const group of [scenarios.filter(isSmall), scenarios.filter((each) => !isSmall(each))]) {
      for (const scenario of group) {
        if (await isOver()) break;
        onProgress?.("scenarios", comparison.scenarios, scenarios.length);
        comparison.playScenario(scenario);
      }
      await comparison.confirm();
    }
    if (comparison.regressions.length === 0) comparison.reportNewFaults();
    while (search.runs < runs && !(await isOver())) {
      onProgress?.("schedules", search.runs, runs);
      for (const divergence of search.play(Math.min(BATCH_RUNS, runs - search.runs)))
        comparison.followUp(divergence);
      await comparison.confirm();
    }
  } catch (error) {
    if (!(error instanceof SchedulerLoops)) throw error;
    comparison.reportLoop();
  }
  return {
    runs: search.runs,
    seconds: (performance.now() - started) / 1000,
    meanSteps: search.steps / (search.runs || 1),
    scenarios: comparison.scenarios,
    differing: comparison.differing,
    regressions: comparison.regressions,
    price: comparison.price,
  };
}
