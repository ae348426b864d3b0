import TinyQueue from "tinyqueue";
import type { LaunchSink } from "../api/batches.js";
import type { Executor } from "../shared/executors.js";
import type { Outbox } from "../shared/outbox.js";
import type { TaskSet } from "./task-set.js";

const firstInFirstOut = (a: TaskSet, b: TaskSet): number =>
  a.priority - b.priority || a.stage.serial - b.stage.serial || a.id - b.id;

/** The task sets that still run or may launch something, served oldest job first. */
export class Pool {
  private readonly byId = new Map<number, TaskSet>();
  /** Only the sets that may have a task to launch, so that an offer does not visit every active job. */
  private readonly offerQueue = new TinyQueue<TaskSet>([], firstInFirstOut);
  private readonly queued = new Set<TaskSet>();

  constructor(private readonly outbox: Outbox) {}

  get sets(): ReadonlyMap<number, TaskSet> {
    return this.byId;
  }

  get wantsOffers(): boolean {
    return this.offerQueue.length > 0;
  }

  add(set: TaskSet): void {
    this.byId.set(set.id, set);
    this.hasPendingTasks(set);
  }

  /** The set must be a zombie. */
  remove(set: TaskSet): void {
    this.byId.delete(set.id);
    while (this.offerQueue.peek()?.isZombie) this.queued.delete(this.offerQueue.pop() as TaskSet);
  }

  hasPendingTasks(set: TaskSet): void {
    this.outbox.reviveOffers();
    if (this.queued.has(set)) return;
    this.queued.add(set);
    this.offerQueue.push(set);
  }

  find(id: number): TaskSet | undefined {
    const head = this.offerQueue.data[0];
    return head?.id === id ? head : this.byId.get(id);
  }

  /** Returns the cores that are left. */
  offer(executor: Executor, cores: number, allFree: boolean, sink: LaunchSink): number {
    const head = this.offerQueue.data[0];
    if (!head) return cores;
    const left = head.offer(executor, cores, allFree, sink);
    return left === 0 ? 0 : this.offerBehindHead(executor, left, allFree, sink);
  }

  private offerBehindHead(executor: Executor, cores: number, allFree: boolean, sink: LaunchSink): number {
    const { offerQueue } = this;
    const declined: TaskSet[] = [];
    let left = cores;
    while (left > 0 && offerQueue.length > 0) {
      const done = offerQueue.pop() as TaskSet;
      if (done.mayLaunchLater) declined.push(done);
      else this.queued.delete(done);
      left = offerQueue.peek()?.offer(executor, left, allFree, sink) ?? left;
    }
    for (const set of declined) offerQueue.push(set);
    return left;
  }
}
