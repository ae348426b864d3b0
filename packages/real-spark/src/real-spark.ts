import { existsSync } from "node:fs";
import { parseScenario, type Scenario } from "@stagelab/simulator";
import { CannotPlay, cacheFolders, compileRecorder } from "./compile.js";
import type { SparkInstall } from "./install.js";
import { RecorderProcess } from "./recorder-process.js";
import type { Recording, SparkResult } from "./recording.js";
import { relabel } from "./relabel.js";
import type { TraceRequest } from "./traces.js";

export interface RealSparkOptions {
  /** Shows Spark's log on stderr. */
  readonly showLog?: boolean;
  /** Called before the recorder is compiled, which takes some seconds and is needed once. */
  readonly onCompile?: () => void;
}

/** The scheduler in a Spark distribution's jars, in a JVM of its own. Await each call before making the next. */
export class RealSpark {
  private readonly classes: ReturnType<typeof cacheFolders>;
  private usesOwnClasses: boolean;
  private process: RecorderProcess | undefined = undefined;
  private started: Promise<RecorderProcess> | undefined = undefined;

  /** The JVM starts at the first call that needs it. */
  constructor(
    readonly install: SparkInstall,
    private readonly options: RealSparkOptions = {},
  ) {
    this.classes = cacheFolders(install);
    this.usesOwnClasses = existsSync(this.classes.own);
  }

  /** With `live`, Spark's own threads and timer stay in place. Throws `CannotPlay` if the script cannot be played. */
  async play(scenario: Scenario, { live = false } = {}): Promise<SparkResult> {
    return (await this.ask<{ result: SparkResult }>({ scenario: relabel(scenario), live })).result;
  }

  async generate(request: TraceRequest): Promise<Recording> {
    const { scenario, result } = await this.ask<Recording>(request);
    return { scenario: parseScenario(scenario, `seed ${request.seed}`), result };
  }

  async close(): Promise<void> {
    await this.process?.close();
  }

  private async start(): Promise<RecorderProcess> {
    const classes = this.usesOwnClasses ? this.classes.own : this.classes.shared;
    if (!existsSync(classes)) {
      this.options.onCompile?.();
      await compileRecorder(this.install, classes);
    }
    this.process = new RecorderProcess(this.install, classes, this.options.showLog ?? false);
    return this.process;
  }

  private async ask<Reply extends object>(request: object): Promise<Reply> {
    this.started ??= this.start();
    const reply = await (await this.started).ask<Reply>(request);
    if (!("error" in reply)) return reply;
    if (!reply.unlinked || this.usesOwnClasses) throw new CannotPlay(reply.error);
    await this.close();
    this.usesOwnClasses = true;
    this.started = undefined;
    return this.ask(request);
  }
}
