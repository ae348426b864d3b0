import { basename } from "node:path";
import { faults } from "@stagelab/faults";
import {
  type CheckedSpark,
  checkFaults,
  compareBuilds,
  folderOrRelease,
  type RealSpark,
  type RealSparkOptions,
  type SparkInstall,
  type SparkSource,
} from "@stagelab/real-spark";
import { type Regression, SchedulerLoops } from "@stagelab/simulator";
import { saveAndShow } from "../findings.js";
import { interruptedStatus, stopOnInterrupt } from "../interrupt.js";
import { startProgress } from "../progress.js";
import { applyChanges, findBuild, findChanges, replayFlagsOf, startSpark } from "../real-spark.js";
import { print, printJson, terminalWidth } from "../terminal.js";
import type { CheckFlags } from "./check.js";
import { changesBetween, type Side, type Verdict, verdictAsMarkdown, verdictAsText } from "./compare-text.js";

/** The scenarios are small, so that a healthy scheduler answers each event in milliseconds. */
const PATIENCE_SECONDS = 8;
/** Below this, the JVM's optimising compiler costs more time than it saves. */
const LONG_RUN = 15_000;

const allUntested = (reason: string) => faults.map(({ id }) => ({ id, status: "untested", reason }) as const);

/** Starts the JVMs, and closes them whatever happens. */
class Builds {
  private readonly starting: Promise<RealSpark>[] = [];

  constructor(private readonly runs = 0) {}

  async check(install: SparkInstall, options?: RealSparkOptions): Promise<CheckedSpark> {
    const spark = await this.start(install, options);
    return { spark, faults: await checkFaults(spark) };
  }

  /** A scheduler that loops is started afresh, so that the comparison can say where it does. */
  async checkSuspect(install: SparkInstall): Promise<CheckedSpark> {
    try {
      return await this.check(install, { blamesSpark: true });
    } catch (error) {
      if (!(error instanceof SchedulerLoops)) throw error;
      return {
        spark: await this.start(install, { blamesSpark: true, skipsTrial: true }),
        faults: allUntested("its scheduler loops"),
      };
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.starting.map(async (spark) => (await spark).close()));
  }

  private start(install: SparkInstall, options?: RealSparkOptions): Promise<RealSpark> {
    const spark = startSpark(install, {
      longRun: this.runs > LONG_RUN,
      patienceSeconds: PATIENCE_SECONDS,
      ...options,
    });
    this.starting.push(spark);
    return spark;
  }
}

const nameOf = (source: SparkSource, { version, jars }: SparkInstall): string =>
  `Spark ${version}${"jars" in source ? ` in ${jars}` : ""}`;

function jsonOf({ build, other, comparison, regressions, price, stopped, passedOver }: Verdict): object {
  const { runs, seconds, meanSteps, scenarios, differing } = comparison;
  const sideOf = ({ sparkVersion, faults }: Side) => ({ sparkVersion, faults });
  const described = ({ plays, ...finding }: Regression) => ({
    ...finding,
    outcome: plays.subject?.result.outcome,
    against: plays.against.result.outcome,
  });
  return {
    ...sideOf(build),
    against: sideOf(other),
    changed: changesBetween(build, other),
    regressions: regressions.map(described),
    findings: regressions.map(described),
    price: price.map(described),
    ...{ scenarios, runs, differing, seconds, meanSteps, stopped, passedOver },
  };
}

/** `check` with `--with` or `--against`. */
export async function compare(source: SparkSource, flags: CheckFlags): Promise<void> {
  const install = await findBuild(source, flags.java);
  const otherSource = flags.against === undefined ? source : folderOrRelease(flags.against);
  const otherInstall = flags.against === undefined ? install : await findBuild(otherSource, flags.java);
  const changes = await findChanges(install, flags);
  const builds = new Builds(flags.runs);
  const progress = startProgress();
  try {
    progress.update(0, 1, changes ? "compiling the change" : "starting Spark");
    const checking = [
      applyChanges(install, changes).then((changed) => builds.checkSuspect(changed)),
      builds.check(otherInstall),
    ] as const;
    // If one fails, the other must not go on to start a JVM that nothing closes.
    await Promise.allSettled(checking);
    const [build, other] = await Promise.all(checking);
    const signal = stopOnInterrupt();
    const { runs, seed } = flags;
    const comparison = await compareBuilds(build, other, {
      runs,
      seed,
      signal,
      onProgress: (doing, done, total) => progress.update(done, total, doing),
    }).finally(progress.stop);
    const changed = flags.with?.map((path) => (path === "-" ? "the diff" : basename(path))).join(" and ");
    const sideOf = ({ spark, faults }: CheckedSpark, label: string, name: string): Side => ({
      sparkVersion: spark.version,
      faults,
      label,
      name,
    });
    await saveAndShow([...comparison.regressions, ...comparison.price], flags.out, (saved) => {
      const verdict: Verdict = {
        build: sideOf(
          build,
          changed ? "changed" : `--${Object.keys(source)[0]}`,
          nameOf(source, install) + (changed ? ` with ${changed}` : ""),
        ),
        other: sideOf(
          other,
          flags.against === undefined ? "unchanged" : "--against",
          nameOf(otherSource, otherInstall),
        ),
        comparison,
        regressions: saved.slice(0, comparison.regressions.length),
        price: saved.slice(comparison.regressions.length),
        stopped: signal.aborted,
        passedOver: changes?.passedOver ?? [],
        replayFlags: replayFlagsOf(source, flags),
      };
      if (flags.json) printJson(jsonOf(verdict));
      else print(flags.markdown ? verdictAsMarkdown(verdict) : verdictAsText(verdict, terminalWidth()));
    });
    if (comparison.regressions.length > 0) process.exitCode = 1;
    else if (signal.aborted) process.exitCode = interruptedStatus(signal);
  } finally {
    progress.stop();
    await builds.close();
  }
}
