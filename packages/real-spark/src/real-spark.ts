import type { SchedulerOptions } from "@stagelab/scheduler";
import { parseScenario, type Scenario, type Subject } from "@stagelab/simulator";
import { Bridge } from "./bridge.js";
import { CannotPlay, cacheFolders, compileRecorder, isCompiled } from "./compile.js";
import type { SparkInstall } from "./install.js";
import { type ProcessOptions, RecorderProcess, type Refusal } from "./recorder-process.js";
import type { Recording, SparkResult } from "./recording.js";
import { relabel } from "./relabel.js";
import type { TraceRequest } from "./traces.js";

export interface RealSparkOptions extends ProcessOptions {
  /** Called before the recorder is compiled, which takes some seconds and is needed once. */
  readonly onCompile?: (() => void) | undefined;
}

interface Greeting {
  readonly version: string;
  readonly checksumRetry: boolean;
}

/** The scheduler in a Spark distribution's jars, in a JVM of its own. It holds one run at a time. */
export class RealSpark {
  /** As Spark reports it. */
  readonly version: string;
  readonly hasChecksumRetry: boolean;

  private constructor(
    private readonly process: RecorderProcess,
    { version, checksumRetry }: Greeting,
  ) {
    this.version = version;
    this.hasChecksumRetry = checksumRetry;
  }

  /** Throws `CannotPlay` for a build that the recorder cannot drive. */
  static async start(install: SparkInstall, options: RealSparkOptions = {}): Promise<RealSpark> {
    const { shared, own } = cacheFolders(install);
    let refusal: Refusal | undefined;
    for (const classes of isCompiled(own) ? [own] : [shared, own]) {
      if (!isCompiled(classes)) {
        options.onCompile?.();
        await compileRecorder(install, classes);
      }
      const process = new RecorderProcess(install, classes, options);
      let greeting: Greeting | Refusal | undefined;
      try {
        greeting = await process.greeting<Greeting>();
        if (!("error" in greeting)) return new RealSpark(process, greeting);
        refusal = greeting;
      } finally {
        if (!greeting || "error" in greeting) await process.close();
      }
      if (!refusal.unlinked) break;
    }
    throw new CannotPlay(`the recorder cannot drive this build (${refusal?.error})`);
  }

  /** Records a scenario with the recorder's own player. With `live`, Spark's threads and timer stay in place. */
  record(scenario: Scenario, { live = false } = {}): SparkResult {
    return this.ask<{ result: SparkResult }>({ scenario: relabel(scenario), live }).result;
  }

  generate(request: TraceRequest): Recording {
    const { scenario, result } = this.ask<Recording>(request);
    return { scenario: parseScenario(scenario, `seed ${request.seed}`), result };
  }

  /**
   * Lends this Spark to `playScenario`, `doesWorse` or `explore`, in place of a variant. They take whatever a
   * scheduler throws for a crash, so a failure of the recorder itself is thrown from here, in place of their result.
   */
  async drive<Result>(work: (subject: Subject) => Result | Promise<Result>): Promise<Result> {
    let failure: unknown;
    const fail = (error: unknown): void => {
      failure ??= error;
    };
    const start = (options: SchedulerOptions): Bridge => {
      if (failure) throw failure;
      return new Bridge(options, { ask: (request) => this.ask(request), fail });
    };
    const result = await work(
      Object.assign(start, { unrecorded: this.hasChecksumRetry ? [] : (["checksums"] as const) }),
    );
    if (failure) throw failure;
    return result;
  }

  close(): Promise<void> {
    return this.process.close();
  }

  private ask<Reply extends object>(request: object): Reply {
    const reply = this.process.ask<Reply>(request);
    if ("error" in reply) throw new CannotPlay(reply.error);
    return reply;
  }
}
