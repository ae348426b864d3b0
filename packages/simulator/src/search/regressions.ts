import { setImmediate } from "node:timers/promises";
import { isCost, type Violation } from "../checkers/violation.js";
import type { Subject } from "../harness/subject.js";
import { type Counterexample, findWorseRun } from "../player/compare.js";
import { type Playback, playScenario } from "../player/play.js";
import { ScenarioHarness } from "../player/scenario-harness.js";
import type { Scenario } from "../scenario/schema.js";
import { playCampaign } from "./campaign.js";
import { attemptFor, type Exploration, type Finding, findingOf } from "./findings.js";
import { type Shrunk, shrink } from "./shrink.js";
import {
  addRun,
  addTally,
  type Failures,
  hasLoop,
  isSameFailure,
  LOOPS,
  type Tally,
  type Target,
} from "./tally.js";
import { returnsInTime } from "./watchdog.js";

/** A build, the one that it is compared with, and optionally both at once. */
export type Builds = Pick<Target, "subject" | "lockstep"> & { readonly against: Subject };

export interface RegressionOptions {
  /** Played before the search. */
  readonly scenarios: readonly Scenario[];
  /** Plays exactly this many schedules. By default the search is short, and ends at its first regression. */
  readonly runs?: number | undefined;
  readonly seed?: number | undefined;
  /** Preventing a wrong result takes a rerun or an abort, so a cost in a job with a random stage is then its price. */
  readonly curesWrongResult?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((doing: string, done: number, total: number) => void) | undefined;
}

export interface Regression extends Finding {
  /** How the scenario ends on each build. A build that never returns has no playback. */
  readonly plays: { readonly subject: Playback | undefined; readonly against: Playback };
}

export interface Regressions extends Omit<Exploration, "findings"> {
  readonly regressions: Regression[];
  /** The costs that `curesWrongResult` excuses. */
  readonly price: Regression[];
  /** How many of the scenarios were played. */
  readonly scenarios: number;
  /** How many of the scenarios and schedules the two builds played differently. */
  readonly differing: number;
}

const DEFAULT_RUNS = 5000;
/** A schedule that differs is played about eight more times, so the default search also ends after this many. */
const DEFAULT_DIFFERING = 400;
/** One bad line often fails in many ways, and each takes seconds to shrink. */
const MOST_SHOWN = 3;
const MOST_PARTITIONS_SHRUNK = 100;
const WITH_RANDOM_STAGE = ", in a job with a random stage";

const sizeOf = ({ stages }: Scenario): number => stages.reduce((sum, { partitions }) => sum + partitions, 0);
const playAlone = (scenario: Scenario, subject: Subject): Playback =>
  playScenario(scenario, subject, { outputs: false });

class Comparison {
  readonly tally: Tally = { runs: 0, steps: 0, failures: [] };
  readonly regressions: Regression[] = [];
  readonly price: Regression[] = [];
  readonly target: Target;
  scenarios = 0;
  differing = 0;
  private readonly reported = new Set<Failures>();
  private readonly tried = new Set<Scenario>();

  constructor(
    private readonly builds: Builds,
    private readonly options: RegressionOptions,
  ) {
    const onDivergence = (): void => {
      this.differing++;
    };
    this.target = { ...builds, judge: (scenario) => this.judge(scenario), onDivergence };
  }

  get isOver(): boolean {
    const { runs, signal } = this.options;
    return (
      signal?.aborted === true || hasLoop(this.tally) || (runs === undefined && this.regressions.length > 0)
    );
  }

  play(scenario: Scenario): void {
    this.scenarios++;
    let failure: Counterexample | undefined;
    const returns = returnsInTime(() => {
      if (!this.diverges(scenario)) return;
      this.differing++;
      failure = this.judge(scenario);
    }, this.target);
    if (!returns) failure = { violation: LOOPS, scenario };
    const one: Tally = { runs: 0, steps: 0, failures: [] };
    addRun(one, 0, failure);
    // The scenarios do not count as schedules of the search.
    addTally(this.tally, {
      runs: 0,
      steps: 0,
      failures: one.failures.map((each) => ({ ...each, foundAfter: 0 })),
    });
  }

  /** Shrinks each new failure, and keeps those for which the build is to blame. */
  async confirm(): Promise<void> {
    const worstFirst = this.tally.failures.toSorted((a, b) => severityOf(a) - severityOf(b));
    for (const failures of hasLoop(this.tally) ? worstFirst.slice(0, 1) : worstFirst) {
      const isPrice = failures.violation.reason.endsWith(WITH_RANDOM_STAGE);
      const list = isPrice ? this.price : this.regressions;
      for (const example of failures.examples) {
        if (
          this.reported.has(failures) ||
          this.tried.has(example) ||
          list.length >= (isPrice ? 1 : MOST_SHOWN)
        )
          continue;
        this.tried.add(example);
        this.options.onProgress?.(`shrinking ${failures.violation.kind}`, 0, 1);
        const regression = await this.regressionOf(failures, example);
        if (!regression) continue;
        this.reported.add(failures);
        list.push(regression);
      }
    }
  }

  private diverges(scenario: Scenario): boolean {
    const { lockstep } = this.builds;
    if (!lockstep) return true;
    const harness = new ScenarioHarness(scenario, lockstep);
    harness.start();
    for (const step of scenario.steps) if (!harness.ended) harness.play(step);
    harness.converges();
    return harness.scheduler.hasDiverged === true;
  }

  private judge(scenario: Scenario): Counterexample | undefined {
    const found = findWorseRun(scenario, this.builds.subject, this.builds.against);
    const mayBePrice = this.options.curesWrongResult && scenario.stages.some(({ output }) => output);
    if (!found || !mayBePrice || !isCost(found.violation)) return found;
    return {
      ...found,
      violation: { ...found.violation, reason: found.violation.reason + WITH_RANDOM_STAGE },
    };
  }

  /**
   * A change that is harmless in itself can steer a run into a fault that both builds have. So the scenario is shrunk
   * again with no regard to the other build. If that one fails alike on what is left, the change is not to blame.
   */
  private async isShared(violation: Violation, { scenario }: Shrunk): Promise<boolean> {
    const { subject, against } = this.builds;
    const essence = await shrink(scenario, attemptFor(violation, { subject }));
    return isSameFailure(violation, playAlone(essence.scenario, against).violation);
  }

  private async regressionOf(failures: Failures, example: Scenario): Promise<Regression | undefined> {
    const { subject, against } = this.builds;
    const { violation } = failures;
    const seed = failures.foundAfter > 0 ? (this.options.seed ?? 1) : undefined;
    const loops = isSameFailure(LOOPS, violation);
    const shrinks = !loops && sizeOf(example) <= MOST_PARTITIONS_SHRUNK;
    // Trials need not ask whether the builds differ in more than their order of launch, since the example does.
    const alone = attemptFor(violation, { subject });
    const attempt = isCost(violation)
      ? attemptFor(violation, this.target)
      : async (scenario: Scenario) => {
          const trial = await alone(scenario);
          return trial && !isSameFailure(violation, playAlone(scenario, against).violation)
            ? trial
            : undefined;
        };
    const best = shrinks ? await shrink(example, attempt) : { scenario: example, hashOrderDependent: false };
    const plays = {
      subject: loops ? undefined : playAlone(best.scenario, subject),
      against: playAlone(best.scenario, against),
    };
    const shown = loops
      ? violation
      : isCost(violation)
        ? this.judge(best.scenario)?.violation
        : plays.subject?.violation;
    // Spark keeps some sets in the order of their objects' addresses, so a difference may not come again.
    if (!shown || !isSameFailure(violation, shown)) return undefined;
    if (shrinks && !isCost(violation) && (await this.isShared(violation, best))) return undefined;
    const origin = seed === undefined ? `the scenario ${example.name}` : `the search from seed ${seed}`;
    return { ...findingOf(failures, { ...best, violation: shown }, seed, origin), shrunk: shrinks, plays };
  }
}

/** Lower is worse. A loop comes first since nothing can be played after it. */
function severityOf({ violation }: Failures): number {
  if (isSameFailure(LOOPS, violation)) return 0;
  return isCost(violation) ? 3 : violation.kind === "retained" ? 2 : 1;
}

/** Looks for anything that one build does worse than another: first in the scenarios, and then in random schedules. */
export async function findRegressions(builds: Builds, options: RegressionOptions): Promise<Regressions> {
  const { scenarios, runs = DEFAULT_RUNS, seed = 1, onProgress } = options;
  const started = performance.now();
  const comparison = new Comparison(builds, options);
  const { tally, regressions, price } = comparison;
  const bySize = scenarios.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  for (const [index, scenario] of bySize.entries()) {
    // A large scenario is slow, and would only repeat what a small one has shown.
    if (sizeOf(scenario) > MOST_PARTITIONS_SHRUNK) await comparison.confirm();
    if (comparison.isOver) break;
    onProgress?.("scenarios", index, bySize.length);
    // So that Ctrl-C is heard.
    await setImmediate();
    comparison.play(scenario);
  }
  await comparison.confirm();
  const differingBefore = comparison.differing;
  for (const batch of comparison.isOver ? [] : playCampaign(comparison.target, seed, runs)) {
    addTally(tally, batch);
    await setImmediate();
    await comparison.confirm();
    onProgress?.("schedules", tally.runs, runs);
    const isSpent = options.runs === undefined && comparison.differing - differingBefore >= DEFAULT_DIFFERING;
    if (comparison.isOver || isSpent) break;
  }
  const counted = (regression: Regression): Regression => ({
    ...regression,
    count: tally.failures.find(({ violation }) => isSameFailure(violation, regression))?.count ?? 1,
  });
  return {
    runs: tally.runs,
    seconds: (performance.now() - started) / 1000,
    meanSteps: tally.steps / (tally.runs || 1),
    scenarios: comparison.scenarios,
    differing: comparison.differing,
    regressions: regressions.map(counted),
    price: price.map(counted),
  };
}
