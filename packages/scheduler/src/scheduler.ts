import type { Context } from "./context.js";
import { DagScheduler } from "./dag-scheduler.js";
import type { Command, QueueName, SchedulerEvent, Task, TaskEnd } from "./events.js";
import { type Executor, Executors } from "./executors.js";
import { Mailbox } from "./mailbox.js";
import type { Observer } from "./notes.js";
import { OutputTracker } from "./output-tracker.js";
import type { Scheduling } from "./seams.js";
import { resolveSettings, type SettingsInput } from "./settings.js";
import { StageGraph } from "./stage-graph.js";
import { TaskScheduler } from "./task-scheduler.js";
import type { Retained, StageView, TaskSetView } from "./views.js";

export interface SchedulerOptions {
  readonly settings?: SettingsInput | undefined;
  readonly observer?: Observer | undefined;
}

const NO_COMMANDS: readonly Command[] = [];

/** Both layers and the queue between them, with no I/O, clock or randomness: events in, commands out. */
export class Scheduler {
  private readonly context: Context;
  private readonly executors = new Executors();
  private readonly graph: StageGraph;
  private readonly tasks: TaskScheduler;
  private readonly tracker: OutputTracker;
  private readonly dag: DagScheduler;

  constructor(policy: Scheduling, { settings, observer }: SchedulerOptions = {}) {
    this.context = {
      policy,
      settings: resolveSettings(settings),
      observer,
      dagQueue: new Mailbox(),
      commands: [],
    };
    this.graph = new StageGraph(this.context);
    this.tasks = new TaskScheduler(this.context, this.executors);
    this.tracker = new OutputTracker(this.context, this.executors, this.graph, this.tasks);
    this.dag = new DagScheduler(this.context, this.executors, this.graph, this.tracker, this.tasks);
  }

  /** An `InputError` leaves the scheduler as it was. After any other error it must not be used again. */
  handle(event: SchedulerEvent): readonly Command[] {
    if (event.type === "taskEnded") return this.taskEnded(event.task, event.end, event.offer ?? 0);
    if (event.type === "offer") return this.offer(this.executors.living(event.executor), event.cores);
    this.dispatch(event);
    return this.settle();
  }

  /** Rises whenever map outputs are lost or a map stage ends, so a copy of their locations can be cached by it. */
  get epoch(): number {
    return this.tracker.epoch;
  }

  /** The executor on which a map output is registered. */
  outputLocation(stage: number, partition: number): string | undefined {
    const holder = this.graph.outputs.get(stage)?.holderOf(partition) ?? -1;
    return holder < 0 ? undefined : this.executors.at(holder).id;
  }

  /** The attempt of a stage whose task set is not a zombie, if there is one. */
  liveAttempt(stage: number): number | undefined {
    const active = this.graph.stages.get(stage);
    return active && this.tasks.liveSet(active)?.attempt;
  }

  stages(): Iterable<StageView> {
    return this.graph.stages.values();
  }

  taskSets(): Iterable<TaskSetView> {
    return this.tasks.pool.sets.values();
  }

  /** The number of messages that wait in a held queue. */
  queued(queue: QueueName): number {
    return queue === "dag" ? this.context.dagQueue.size : this.tasks.results.size;
  }

  retained(): Retained {
    const { graph, tasks, dag } = this;
    return {
      jobs: graph.jobs.size,
      stages: Math.max(graph.stages.size, tasks.stages.size, dag.failedStages.size),
      shuffles: graph.outputs.size,
      taskSets: tasks.pool.sets.size,
      messages: this.queued("dag") + this.queued("results"),
    };
  }

  private offer(executor: Executor, cores: number): readonly Command[] {
    return this.tasks.pool.offer(executor, cores) ?? NO_COMMANDS;
  }

  private taskEnded(task: Task, end: TaskEnd, cores: number): readonly Command[] {
    const success = this.tasks.taskEnded(task, end);
    // The commonest message skips a queue in which it would not have waited.
    if (success && this.context.dagQueue.isIdle) this.dag.taskSucceeded(success);
    else if (success) this.context.dagQueue.post(success);
    const commands = this.settle();
    if (cores === 0) return commands;
    const executor = success ? success.executor : this.executors.named(task.executor);
    if (!executor.alive) return commands;
    const launches = this.offer(executor, cores);
    return commands === NO_COMMANDS ? launches : [...commands, ...launches];
  }

  /** Lets the DAG scheduler catch up, and hands over the commands of both layers. */
  private settle(): readonly Command[] {
    const { context } = this;
    for (let message = context.dagQueue.next(); message; message = context.dagQueue.next()) {
      this.dag.receive(message);
    }
    const { commands } = context;
    if (commands.length === 0) return NO_COMMANDS;
    context.commands = [];
    return commands;
  }

  private dispatch(event: Exclude<SchedulerEvent, { type: "offer" | "taskEnded" }>): void {
    const { dagQueue, settings } = this.context;
    switch (event.type) {
      case "jobSubmitted":
        dagQueue.post({ type: "jobSubmitted", job: this.graph.addJob(event.job) });
        break;
      case "jobCancelled": {
        const job = this.graph.jobs.get(event.job);
        if (job) dagQueue.post({ type: "jobCancelled", job });
        break;
      }
      case "executorAdded": {
        const executor = this.executors.add(event.executor, event.host, settings.racks.get(event.host));
        dagQueue.post({ type: "executorAdded", executor });
        break;
      }
      case "executorLost":
        this.tasks.executorLost(this.executors.named(event.executor), event.reason, event.neverStarted ?? []);
        break;
      case "workerRemoved":
        dagQueue.post(event);
        break;
      case "timerFired":
        dagQueue.post({ type: "resubmitFailedStages" });
        break;
      case "outputsReleased":
        this.graph.releaseOutputs(event.stage);
        break;
      case "queueHeld":
        (event.queue === "dag" ? dagQueue : this.tasks.results).held = event.held;
        this.tasks.drainResults();
    }
  }
}
