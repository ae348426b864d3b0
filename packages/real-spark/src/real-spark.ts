import type { Feature, SchedulerOptions } from "@stagelab/scheduler";
import {
  type Builds,
  randomTrace,
  type Scenario,
  SchedulerLoops,
  type Screen,
  type Setup,
  type Subject,
  TRACE_FEATURES,
  type TraceRequest,
} from "@stagelab/simulator";
import { Bridge, type Link } from "./bridge.js";
import { CannotPlay, cacheFolders, compileRecorder, isCompiled, Unlinked } from "./compile.js";
import type { SparkInstall } from "./install.js";
import { type ProcessOptions, RecorderProcess } from "./recorder-process.js";
import { type Recording, recordOn, type SparkResult } from "./recording.js";
import { TwinScreen } from "./screen.js";

export interface RealSparkOptions extends ProcessOptions {
  /** Called before the recorder is compiled, which takes some seconds and is needed once. */
  readonly onCompile?: (() => void) | undefined;
  /** For the build that a comparison judges: an exception in the recorder counts as a crash of Spark. */
  readonly blamesSpark?: boolean | undefined;
  /** Leaves out the few traces that show whether the recorder fits the build. */
  readonly skipsTrial?: boolean | undefined;
}

const LINKING_TRACES = 12;

interface Greeting {
  readonly version: string;
  readonly checksumRetry: boolean;
  readonly decommissioning: boolean;
}

/** The scheduler in a Spark distribution's jars, in a JVM of its own. It holds one run at a time. */
export class RealSpark {
  /** As Spark reports it. */
  readonly version: string;
  readonly hasChecksumRetry: boolean;
  private readonly lacks: Feature[] = [];

  private constructor(
    private readonly process: RecorderProcess,
    { version, checksumRetry, decommissioning }: Greeting,
    private readonly blamesSpark = false,
  ) {
    this.version = version;
    this.hasChecksumRetry = checksumRetry;
    if (!checksumRetry) this.lacks.push("checksums");
    if (!decommissioning) this.lacks.push("decommission");
  }

  /** Throws `CannotPlay` for a build that the recorder cannot drive. */
  static async start(install: SparkInstall, options: RealSparkOptions = {}): Promise<RealSpark> {
    const { shared, own } = cacheFolders(install);
    const open = async (classes: string): Promise<RealSpark> => {
      await compileRecorder(install, classes, options.onCompile);
      const process = new RecorderProcess(install, classes, options);
      try {
        const spark = new RealSpark(process, await process.greeting<Greeting>(), options.blamesSpark);
        return options.skipsTrial ? spark : spark.linked();
      } catch (error) {
        await process.close();
        if (error instanceof Unlinked && classes === shared) return open(own);
        throw error instanceof CannotPlay
          ? new CannotPlay(`the recorder cannot drive this build (${error.message})`)
          : error;
      }
    };
    // The shared copy serves other builds, so it is never compiled against a change.
    if (install.overlay) await compileRecorder({ ...install, overlay: undefined }, shared, options.onCompile);
    return open(isCompiled(own) ? own : shared);
  }

  /** Plays a scenario, and returns what Spark did. With `live`, Spark's threads and timer stay in place. */
  record(scenario: Scenario, { live = false } = {}): SparkResult {
    const { subject, check } = this.lend({ watchesHashOrder: true, live });
    try {
      return recordOn(scenario, subject, this.version);
    } finally {
      check();
    }
  }

  /** Makes up a scenario from what Spark can do at each step, and records it. */
  generate(request: TraceRequest): Recording {
    const { subject, check } = this.lend({ watchesHashOrder: true });
    const scenario = randomTrace(request, subject);
    check();
    return { scenario, result: this.record(scenario) };
  }

  /** Lends this Spark to `playScenario`, `doesWorse` or `explore`, in place of a variant. */
  async drive<Result>(work: (subject: Subject) => Result | Promise<Result>): Promise<Result> {
    const { subject, check } = this.lend({});
    const result = await work(subject);
    check();
    return result;
  }

  /** Lends this Spark and another to `findRegressions`. */
  async driveAgainst<Result>(
    other: RealSpark,
    work: (builds: Builds, screen: Screen) => Promise<Result>,
  ): Promise<Result> {
    const [mine, theirs] = [this.lend({}), other.lend({})];
    const screen = new TwinScreen(this.process, other.process, this.version);
    const result = await work({ subject: mine.subject, against: theirs.subject }, screen);
    theirs.check();
    // A loop in this build is a finding.
    if (!(this.process.end instanceof SchedulerLoops)) mine.check();
    return result;
  }

  close(): Promise<void> {
    return this.process.close();
  }

  /** The JVM links each call when it is first made, so a few traces show whether the classes fit this build. */
  private linked(): this {
    const { subject, check } = this.lend({});
    for (let seed = 1; seed <= LINKING_TRACES; seed++)
      randomTrace({ generator: "wide", seed, faults: [3, 8], features: TRACE_FEATURES }, subject);
    check();
    return this;
  }

  /** The harness takes whatever a scheduler throws for a crash, so `check` throws any failure of the recorder itself. */
  private lend(mode: Link["mode"]): { subject: Subject; check(): void } {
    let failure: unknown;
    const check = (): void => {
      if (this.process.end ?? failure) throw this.process.end ?? failure;
    };
    const fail = (error: unknown): void => {
      failure ??= error;
    };
    const start = (options: SchedulerOptions, setup: Setup): Bridge => {
      check();
      return new Bridge(options, setup, {
        ask: (request) => this.process.ask(request),
        fail,
        mode: { ...mode, blamesSpark: this.blamesSpark },
      });
    };
    return {
      subject: Object.assign(start, { unrecorded: this.lacks }),
      check,
    };
  }
}
