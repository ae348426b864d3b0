import type {
  Command,
  LossReason,
  Note,
  Scheduler,
  SchedulerEvent,
  Scheduling,
  Task,
  TaskEnd,
} from "@stagelab/scheduler";
import { Invariants } from "../player/invariants.js";
import { ScriptedCluster } from "../player/scripted-cluster.js";
import type { Watcher } from "../player/watcher.js";
import type { Setup } from "../scenario/jobs.js";
import { hostLabel } from "../scenario/relabel.js";
import { byName } from "../scenario/task-list.js";
import { Inputs } from "./inputs.js";
import type { Transcript } from "./transcript.js";

/** A search stops steering a run here, and drains it. */
export const MAX_STEPS = 300;

/** A run that a search steers: the cluster, what its tasks could report, and the invariants. */
export class World implements Watcher {
  readonly cluster: ScriptedCluster;
  readonly inputs: Inputs;
  /** False once an offer has left cores unused, until the scheduler asks for offers again. */
  wantsOffers = false;
  private readonly invariants: Invariants;
  /** Executors are numbered from 1. */
  private readonly hosts: string[];

  constructor(
    setup: Setup,
    policy: Scheduling,
    private readonly transcript?: Transcript,
  ) {
    this.inputs = new Inputs(setup);
    this.invariants = new Invariants(setup);
    this.hosts = setup.executors.map(({ host }) => host);
    this.cluster = new ScriptedCluster(setup, policy, this);
    this.cluster.start();
  }

  event(event: SchedulerEvent): void {
    this.invariants.event(event);
    this.transcript?.event(event);
  }

  note(note: Note): void {
    this.invariants.note(note);
  }

  commands(commands: readonly Command[], scheduler: Scheduler): void {
    this.invariants.commands(commands, scheduler);
    if (commands.length === 0) return;
    this.inputs.commands(commands, scheduler);
    for (const command of commands) if (command.type === "reviveOffers") this.wantsOffers = true;
  }

  hostOf(executor: string): string {
    return this.hosts[Number(executor) - 1] as string;
  }

  offer(executor: string, cores: number): void {
    const before = this.cluster.running.size;
    this.cluster.offer(executor, cores);
    if (this.cluster.running.size < before + cores) this.wantsOffers = false;
  }

  /** A step names the older of two copies, so a search ends that one first. */
  oldestCopyOf(task: Task): Task {
    for (const other of this.cluster.running) if (byName(other, task) === 0) return other;
    return task;
  }

  end(task: Task, end: TaskEnd): void {
    this.inputs.forget(task);
    this.cluster.end(task, end);
  }

  /** The cluster never runs out of executors: a new one takes the place of the last but one. */
  lose(executor: string, reason: LossReason): void {
    for (const task of this.cluster.running) if (task.executor === executor) this.inputs.forget(task);
    this.cluster.lose(executor, reason);
    if (this.cluster.ended || this.cluster.alive.length >= Math.min(2, this.cluster.setup.executors.length))
      return;
    this.hosts.push(hostLabel(this.hosts.length + 1));
    this.cluster.add(`${this.hosts.length}`, hostLabel(this.hosts.length));
  }

  get isBroken(): boolean {
    return this.invariants.violation !== undefined || this.cluster.crash !== undefined;
  }

  /** Faults stop, and every job must end. Returns whether all the invariants held. */
  converges(): boolean {
    const { cluster } = this;
    cluster.drain();
    if (!cluster.ended) return false;
    cluster.windDown();
    this.invariants.checkNothingRetained(cluster.scheduler);
    return !this.isBroken;
  }
}
