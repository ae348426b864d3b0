import { DagScheduler } from "../dag/dag-scheduler.js";
import type { Observer } from "../inspect/notes.js";
import type { Retained, StageView, TaskSetView } from "../inspect/views.js";
import type { Scheduling } from "../seams/scheduling.js";
import { Clock } from "../shared/clock.js";
import type { Context } from "../shared/context.js";
import { type Executor, Executors } from "../shared/executors.js";
import { Outbox } from "../shared/outbox.js";
import type { TaskScheduler } from "../tasks/task-scheduler.js";
import { OfferBatch, TaskBatch } from "./batches.js";
import { checkEvent } from "./check-event.js";
import { InputError, SchedulerCrash } from "./errors.js";
import type { Command, Offer, QueueName, SchedulerEvent, Task, TaskEnd } from "./events.js";
import { resolveSettings, type SettingsInput } from "./settings.js";

export interface SchedulerOptions {
  readonly settings?: SettingsInput | undefined;
  readonly observer?: Observer | undefined;
  /** Set to false to spare the observer the notes about each task's success. A `History` does not need them. */
  readonly taskNotes?: boolean | undefined;
}

// `handle` passes single events through these batches. No call leaves anything in them, so all schedulers share them.
const oneEnd = new TaskBatch(1);
const offered = new OfferBatch();
let launches = new TaskBatch();
const MOST_ROWS_KEPT = 4096;
const MOST_CORES = 2 ** 31 - 1;

/**
 * Spark's DAG scheduler and task scheduler as one state machine, with no I/O, clock or randomness: events in, commands
 * out. An `InputError` leaves the scheduler unchanged. After any other error it must not be used again.
 */
export class Scheduler {
  private readonly context: Context;
  private readonly dag: DagScheduler;
  private readonly tasks: TaskScheduler;
  /** The number of the executor on which a task last ended. The next offer is usually of that core. */
  private lastFreed = 0;

  constructor(
    policy: Scheduling,
    { settings, observer, taskNotes = true, ...unknown }: SchedulerOptions = {},
  ) {
    if (typeof policy?.pendingList !== "function" || typeof policy.preMarking !== "function") {
      throw new InputError("a scheduler needs the `scheduling` of a variant, as `withScheduling` makes it");
    }
    for (const name in unknown)
      throw new InputError(`${name} is not an option. The options are settings, observer, taskNotes`);
    const outbox = new Outbox();
    const resolved = resolveSettings(settings);
    this.context = {
      policy,
      settings: resolved,
      readsClock: resolved.speculation || resolved.localityWaitMs > 0,
      barrierStages: 0,
      observer,
      notesEachTask: taskNotes && observer !== undefined,
      executors: new Executors(),
      outbox,
      clock: new Clock(outbox),
    };
    this.dag = new DagScheduler(this.context);
    this.tasks = this.dag.tasks;
  }

  handle(event: SchedulerEvent): readonly Command[] {
    checkEvent(event);
    try {
      if (event.type === "taskEnded") this.taskEnded(event.task, event.end, event.offer ?? 0);
      else if (event.type === "offer") {
        this.offerCores(
          this.context.executors.living(event.executor, this.lastFreed),
          event.cores,
          event.allFree === true,
        );
      } else if (event.type === "offerRound") this.offerRound(event.offers, event.allFree === true);
      else {
        this.dispatch(event);
        this.dag.catchUp();
      }
    } catch (error) {
      throw this.withCommands(error);
    }
    return this.context.outbox.flush();
  }

  /**
   * Reports that the task in each row succeeded, as a `taskEnded` event would. Sets each row's `accepted`, and the
   * `partition` and `executor` of the accepted rows.
   */
  succeed(ended: TaskBatch): readonly Command[] {
    try {
      this.tasks.tasksSucceeded(ended);
    } catch (error) {
      throw this.withCommands(error);
    }
    return this.context.outbox.flush();
  }

  /**
   * Offers each row's cores, last row first, and appends the launches to `launched` in place of `launch` commands.
   * Unused cores stay in `offers`. A row for a lost executor is dropped when the scheduler reaches it. While
   * an active job has a barrier stage, the rows are one `offerRound`.
   */
  offer(offers: OfferBatch, launched: TaskBatch): readonly Command[] {
    offers.check(this.context.executors.size);
    this.tasks.pool.offer(offers, false, launched);
    this.dag.catchUp();
    return this.context.outbox.flush();
  }

  /** An executor's number in batches, from 0 in order of registration. An id that registers again keeps its number. */
  executorNumber(executor: string): number {
    return this.context.executors.named(executor).index;
  }

  /** Spark's map output epoch. It rises when outputs are lost or a map stage ends: refresh any cached locations then. */
  get epoch(): number {
    return this.dag.tracker.epoch;
  }

  /** The executor on which a map output is registered. */
  outputLocation(stage: number, partition: number): string | undefined {
    const holder = this.dag.graph.outputs.get(stage)?.holderOf(partition) ?? -1;
    return holder < 0 ? undefined : this.context.executors.at(holder).id;
  }

  /** The launch that made the registered output. */
  outputRun(stage: number, partition: number): Pick<Task, "executor" | "taskSet" | "copy"> | undefined {
    const executor = this.outputLocation(stage, partition);
    const outputs = this.dag.graph.outputs.get(stage);
    if (!outputs || executor === undefined) return undefined;
    const { taskSet, copy } = outputs.runOf(partition);
    return { executor, taskSet, copy };
  }

  stages(): Iterable<StageView> {
    return this.dag.graph.stages.values();
  }

  taskSets(): Iterable<TaskSetView> {
    return this.tasks.pool.sets.values();
  }

  /** The number of messages that wait in a held queue. */
  queued(queue: QueueName): number {
    return queue === "dag" ? this.dag.queued : this.tasks.queuedResults;
  }

  retained(): Retained {
    const { graph, runner } = this.dag;
    return {
      jobs: graph.jobs.size,
      stages: Math.max(graph.stages.size, this.tasks.stageCount, runner.failedStages.size),
      shuffles: graph.outputs.size,
      taskSets: this.tasks.pool.sets.size,
      messages: this.queued("dag") + this.queued("results"),
    };
  }

  private withCommands(error: unknown): unknown {
    if (error instanceof SchedulerCrash) error.commands = this.context.outbox.flush();
    return error;
  }

  private taskEnded(task: Task, end: TaskEnd, cores: number): void {
    this.lastFreed = this.tasks.likelyExecutorOf(task);
    const executor = cores > 0 ? this.context.executors.named(task.executor, this.lastFreed) : undefined;
    if (end.kind === "succeeded") {
      oneEnd.size = 0;
      oneEnd.add(task.taskSet, task.copy, end.checksum);
      this.tasks.tasksSucceeded(oneEnd);
    } else {
      this.tasks.taskFailed(task, end);
      this.dag.catchUp();
    }
    if (executor) this.offerCores(executor, cores, false);
  }

  private offerCores({ index }: Executor, cores: number, allFree: boolean): void {
    offered.size = launches.size = 0;
    offered.add(index, Math.min(cores, MOST_CORES));
    this.tasks.pool.offer(offered, allFree, launches);
    this.sendLaunches();
  }

  private offerRound(offers: readonly Offer[], allFree: boolean): void {
    offered.size = launches.size = 0;
    for (const { executor, cores } of offers.toReversed())
      offered.add(this.context.executors.living(executor).index, Math.min(cores, MOST_CORES));
    this.tasks.pool.offerRound(offered, allFree, launches);
    this.sendLaunches();
  }

  private sendLaunches(): void {
    const { outbox, executors } = this.context;
    for (let row = 0; row < launches.size; row++)
      outbox.push({
        type: "launch",
        task: launches.task(row, executors.at(launches.executor[row] as number).id),
      });
    if (launches.size > MOST_ROWS_KEPT) launches = new TaskBatch();
    this.dag.catchUp();
  }

  private dispatch(event: Exclude<SchedulerEvent, { type: "offer" | "offerRound" | "taskEnded" }>): void {
    const { dag, tasks } = this;
    const { settings, executors, clock } = this.context;
    switch (event.type) {
      case "jobSubmitted":
        dag.post({ type: "jobSubmitted", job: dag.graph.addJob(event.job) });
        break;
      case "jobCancelled": {
        const job = dag.graph.jobs.get(event.job);
        if (job) dag.post({ type: "jobCancelled", job });
        break;
      }
      case "executorAdded": {
        const executor = executors.add(event.executor, event.host, settings.racks.get(event.host));
        dag.post({ type: "executorAdded", executor });
        tasks.executorAdded();
        break;
      }
      case "executorLost":
        tasks.executorLost(executors.named(event.executor), event.reason, event.neverStarted ?? []);
        break;
      case "executorDecommissioning":
        tasks.executorDecommissioning(executors.living(event.executor));
        break;
      case "filesMigrated": {
        const to = executors.named(event.to);
        for (const task of event.tasks) dag.tracker.fileMigrated(task, to);
        break;
      }
      case "workerRemoved":
        dag.post(event);
        break;
      case "clockAdvanced":
        clock.advance(event.now);
        break;
      case "timerFired":
        this.timerFired(event.timer);
        break;
      case "outputsReleased":
        dag.runner.releaseOutputs(event.stage);
        break;
      case "queueHeld":
        if (event.queue === "dag") dag.hold(event.held);
        else tasks.holdResults(event.held);
    }
  }

  private timerFired(timer: number | undefined): void {
    const purpose = this.context.clock.fire(timer);
    if (purpose === "resubmit") this.dag.post({ type: "resubmitFailedStages" });
    else if (purpose === "speculation") this.tasks.checkSpeculation();
    else this.context.outbox.reviveOffers();
  }
}
