import {
  type Command,
  type HangSource,
  type Observer,
  type Retained,
  SchedulerCrash,
  type SchedulerEvent,
  type SchedulerOptions,
  type SettingsInput,
  type StuckTaskSet,
  type Task,
  type TaskState,
  type TimerPurpose,
} from "@stagelab/scheduler";
import type { DrivenScheduler, Setup } from "@stagelab/simulator";
import { BridgeRequests, offersIn } from "./bridge-requests.js";
import { LostTrack } from "./compile.js";
import { type HashOrderFlags, outcomeOf, type Report, type RunningStage } from "./report.js";

export interface Link {
  ask(request: object): Report;
  /** Told of each error that is the recorder's, and not a crash of Spark. */
  fail(error: unknown): void;
  readonly mode: {
    /** For a recording. */
    readonly watchesHashOrder?: boolean;
    /** Spark's own threads and timer stay in place. */
    readonly live?: boolean;
    /** The recorder is known to drive another build like this one, so any exception is taken for a crash of Spark. */
    readonly blamesSpark?: boolean;
  };
}

const NOTHING_RETAINED: Retained = { jobs: 0, stages: 0, shuffles: 0, taskSets: 0, messages: 0 };
/** Spark's own periods. The harness fires timers by script, so these are only shown. */
const DELAYS_MS = { resubmit: 200, speculation: 100 };

/** One run on real Spark, behind the interface of the model's scheduler. recorder/Bridge.scala is the other end. */
export class Bridge implements DrivenScheduler, HangSource {
  epoch = 0;
  hasUnorderedTasks = false;
  /** Collects the flags of each report. A recording puts a new object here for each step. */
  hashOrder: HashOrderFlags = {};
  readonly told = new Map<string, number>();
  private readonly requests = new BridgeRequests();
  private readonly settings: SettingsInput;
  private readonly observe: Observer;
  private setup: object | undefined;
  /** Events to which Spark says nothing go with the next one that it may answer. */
  private unsent: object[] = [];
  private readonly tasks: Task[] = [];
  /** By task set and copy. */
  private readonly taskIds: number[][] = [];
  /** By stage and partition. After a migration, `executor` is where the output is registered. */
  private readonly outputs: (Task | undefined)[][] = [];
  private readonly timers = new Map<number, TimerPurpose>();
  private readonly finalStages: number[] = [];
  private timersSet = 0;
  private pending = false;
  private held: Partial<Retained> = {};

  constructor(
    { settings = {}, observer = () => {} }: SchedulerOptions,
    private readonly script: Setup,
    private readonly link: Link,
  ) {
    this.settings = settings;
    this.observe = observer;
    this.setup = { ...this.requests.setup(script), ...link.mode };
  }

  handle(event: SchedulerEvent): readonly Command[] {
    try {
      const commands = this.deliver(event);
      const cores = offersIn(event).reduce((sum, offer) => sum + offer.cores, 0);
      if (offersIn(event).length === 0 && this.pending) commands.push({ type: "reviveOffers" });
      const launches = commands.filter(({ type }) => type === "launch").length;
      const declined = this.pending && launches < cores;
      if (declined && this.settings.localityWaitMs) this.arm("localityWait", 1, commands);
      if (this.settings.speculation) this.arm("speculation", 1, commands);
      return commands;
    } catch (error) {
      if (error instanceof LostTrack && this.link.mode.blamesSpark)
        throw new SchedulerCrash(
          "its state no longer makes sense to the recorder",
          error.exception,
          error.at,
        );
      if (!(error instanceof SchedulerCrash)) this.link.fail(error);
      throw error;
    }
  }

  outputRun(stage: number, partition: number): Task | undefined {
    return this.outputs[stage]?.[partition];
  }

  outputLocation(stage: number, partition: number): string | undefined {
    return this.outputRun(stage, partition)?.executor;
  }

  /** Asks Spark what its two layers believe. */
  stages(): ReturnType<HangSource["stages"]> {
    const { running = [], waiting = [] } = this.inspect();
    return [
      ...running.map((stage) => ({
        id: stage.stage,
        waiting: false,
        barrier: this.script.stages[stage.stage]?.barrier,
        running: this.taskSetOf(stage),
        awaitedPartitions: () => stage.awaited,
      })),
      ...waiting.map((id) => ({ id, waiting: true, running: undefined, awaitedPartitions: () => [] })),
    ];
  }

  retained(): Retained {
    return { ...NOTHING_RETAINED, ...this.held };
  }

  private inspect(): Pick<Report, "running" | "waiting"> {
    try {
      return this.link.ask({ events: [{ op: "inspect" }] });
    } catch (error) {
      // The hang stands, though it cannot be explained.
      if (error instanceof LostTrack && this.link.mode.blamesSpark) return {};
      throw error;
    }
  }

  private taskSetOf({ stage, tasks, ...counts }: RunningStage): StuckTaskSet {
    const states = new Map<number, TaskState>();
    for (const [partition, standing] of tasks) {
      const isMarked = standing === "notice" || standing === "otherAttempt";
      // Spark does not say when it marks a task, so the note is made only now.
      if (isMarked)
        this.observe({ type: "taskMarked", stage, attempt: counts.attempt, partition, source: standing });
      states.set(partition, isMarked ? "finished" : standing);
    }
    return { ...counts, partitions: tasks, stateOf: (partition) => states.get(partition) ?? "absent" };
  }

  private deliver(event: SchedulerEvent): Command[] {
    if (event.type === "jobSubmitted") this.finalStages[event.job.id] = event.job.stages.at(-1)?.id as number;
    const request = this.requests.of(event, {
      idOf: ({ taskSet, copy }) => this.taskIds[taskSet]?.[copy] as number,
      purposeOf: (timer) => this.takeTimer(timer),
    });
    if (request) this.unsent.push(request);
    const isQuiet =
      event.type === "executorAdded" ||
      event.type === "clockAdvanced" ||
      (event.type === "queueHeld" && event.held);
    if (!request || (isQuiet && !this.link.mode.watchesHashOrder)) return [];
    const report = this.link.ask({ setup: this.setup, events: this.unsent });
    this.setup = undefined;
    this.unsent = [];
    this.epoch = report.epoch;
    this.pending = report.pending;
    this.hasUnorderedTasks = report.hasUnorderedTasks === true;
    for (const flag of ["anyOrder", "anyChoice", "anyLevels"] as const)
      if (report[flag]) this.hashOrder[flag] = true;
    for (const name of report.told ?? []) this.told.set(name, (this.told.get(name) ?? 0) + 1);
    this.held = report.retained ?? {};
    this.note(report, event);
    const commands = this.commandsIn(report, event);
    if (!report.crash) return commands;
    const crash = new SchedulerCrash(report.crash.message, report.crash.error, report.crash.at);
    crash.commands = commands;
    throw crash;
  }

  /** Disarms the timer, which is the oldest if the event names none. */
  private takeTimer(timer: number | undefined): TimerPurpose | undefined {
    const [fired = -1] = timer === undefined ? this.timers.keys() : [timer];
    const purpose = this.timers.get(fired);
    this.timers.delete(fired);
    return purpose;
  }

  /** Spark gives no account of itself, so these are the notes that can be read from its state. */
  private note(report: Report, event: SchedulerEvent): void {
    for (const [stage, attempt, partitions] of report.submitted ?? []) {
      this.observe({ type: "stageSubmitted", stage, attempt, partitions: Int32Array.from(partitions) });
    }
    for (const [stage, attempt, partition] of report.marked ?? []) {
      this.observe({ type: "taskMarked", stage, attempt, partition, source: "record" });
    }
    const executor = event.type === "executorLost" ? event.executor : "";
    for (const [stage, attempt, partition] of report.requeued ?? []) {
      this.observe({ type: "taskRequeued", stage, attempt, partition, executor });
    }
    for (const [id, cause, to = ""] of report.outputs ?? []) {
      const task = this.taskOf(id);
      if (cause === undefined) this.setOutput(task, true);
      else if (cause === "moved")
        this.setOutput({ ...task, executor: this.requests.migrationTargets.get(to) ?? to }, true);
      else if (cause === "bogus") this.observe({ type: "outputLost", ...task, cause });
      else {
        this.observe({ type: "outputLost", ...(this.outputRun(task.stage, task.partition) ?? task), cause });
        this.setOutput(task, false);
      }
    }
  }

  private taskOf(id: number): Task {
    const task = this.tasks[id];
    if (task) return task;
    throw new LostTrack(
      `Spark names task ${id}, which no offer returned`,
      "NoSuchElementException",
      "the recorder",
    );
  }

  private setOutput(task: Task, isRegistered: boolean): void {
    const outputs = this.outputs[task.stage] ?? [];
    outputs[task.partition] = isRegistered ? task : undefined;
    this.outputs[task.stage] = outputs;
    if (isRegistered) this.observe({ type: "outputRegistered", ...task });
  }

  private commandsIn(report: Report, event: SchedulerEvent): Command[] {
    const commands: Command[] = [];
    for (const [stage, attempt, partition, id, taskSet, speculative, offer] of report.launched ?? []) {
      const executor = offersIn(event)[offer]?.executor;
      if (executor === undefined)
        throw new LostTrack(
          `Spark launched task ${id} on an executor that was not on offer`,
          "NoSuchElementException",
          "the recorder",
        );
      const ids = this.taskIds[taskSet] ?? [];
      const task = { stage, attempt, partition, executor, taskSet, copy: ids.push(id) - 1, speculative };
      this.taskIds[taskSet] = ids;
      this.tasks[id] = task;
      commands.push({ type: "launch", task });
    }
    for (const id of report.results ?? []) commands.push({ type: "successAccepted", ...this.taskOf(id) });
    for (const id of new Set(report.killed)) commands.push({ type: "kill", task: this.taskOf(id) });
    this.arm("resubmit", report.timers, commands);
    for (const [job, error] of report.ended ?? [])
      commands.push({
        type: "jobEnded",
        job,
        outcome: outcomeOf(error, report, this.finalStages[job] as number),
      });
    return commands;
  }

  /** Sets timers until that many of this purpose are armed. */
  private arm(purpose: TimerPurpose, count: number, commands: Command[]): void {
    let armed = 0;
    for (const other of this.timers.values()) if (other === purpose) armed++;
    const delayMs = purpose === "localityWait" ? (this.settings.localityWaitMs ?? 0) : DELAYS_MS[purpose];
    for (; armed < count; armed++) {
      this.timers.set(this.timersSet, purpose);
      commands.push({ type: "setTimer", timer: this.timersSet++, purpose, delayMs });
    }
  }
}
