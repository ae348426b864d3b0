import TinyQueue from "tinyqueue";
import type { OfferBatch, TaskBatch } from "../api/batches.js";
import type { Context } from "../shared/context.js";
import { Round } from "./round.js";
import type { TaskSet } from "./task-set.js";

const firstInFirstOut = (a: TaskSet, b: TaskSet): number =>
  a.priority - b.priority || a.stage.serial - b.stage.serial || a.id - b.id;

function dropUsed(offers: OfferBatch): void {
  const { executor, cores, size } = offers;
  offers.size = 0;
  for (let row = 0; row < size; row++)
    if (cores[row] !== 0) offers.add(executor[row] as number, cores[row] as number);
}

/** Spark's FIFO `Pool`: the task sets that are live or still have running tasks. The oldest job gets offers first. */
export class Pool {
  private readonly byId = new Map<number, TaskSet>();
  /** Only the sets that may have a task to launch, so that an offer does not visit every active job. */
  private readonly offerQueue = new TinyQueue<TaskSet>([], firstInFirstOut);
  private readonly queued = new Set<TaskSet>();
  private lastFound: TaskSet | undefined = undefined;

  constructor(private readonly context: Context) {}

  get sets(): ReadonlyMap<number, TaskSet> {
    return this.byId;
  }

  /** Tasks of one task set tend to end one after another, and comparing an id is faster than looking it up. */
  get(id: number): TaskSet | undefined {
    if (this.lastFound?.id !== id) this.lastFound = this.byId.get(id);
    return this.lastFound;
  }

  add(set: TaskSet): void {
    this.byId.set(set.id, set);
    set.isInPool = true;
    this.hasPendingTasks(set);
  }

  /** The set must be a zombie already, since that is how the offer queue knows to drop it. */
  remove(set: TaskSet): void {
    this.byId.delete(set.id);
    this.lastFound = undefined;
    set.isInPool = false;
    while (this.offerQueue.peek()?.isZombie) this.dropHead();
  }

  hasPendingTasks(set: TaskSet): void {
    this.context.outbox.reviveOffers();
    if (this.queued.has(set)) return;
    this.queued.add(set);
    this.offerQueue.push(set);
  }

  /** Takes the offers from the last to the first, and leaves in the batch the cores that stay idle. */
  offer(offers: OfferBatch, allFree: boolean, launched: TaskBatch): void {
    const { readsClock, barrierStages, executors } = this.context;
    if (barrierStages > 0) this.offerRound(offers, allFree, launched);
    else if (readsClock) {
      for (let row = offers.size - 1; row >= 0; row--)
        this.serve(new Round(executors, offers, row, row, allFree, launched));
      dropUsed(offers);
    } else {
      // The loop ends when no task is pending, so it never visits the remaining idle cores.
      for (let set = this.offerQueue.peek(); set && offers.size > 0; set = this.offerQueue.peek()) {
        if (!set.isZombie) set.launcher.useOffers(offers, launched);
        if (offers.size > 0) this.dropHead();
      }
    }
  }

  offerRound(offers: OfferBatch, allFree: boolean, launched: TaskBatch): void {
    this.serve(new Round(this.context.executors, offers, 0, offers.size - 1, allFree, launched));
    dropUsed(offers);
  }

  /** A task set that declines a round may accept the next, so it stays queued. */
  private serve(round: Round): void {
    const { offerQueue } = this;
    const declined: TaskSet[] = [];
    for (let set = offerQueue.peek(); set && round.left > 0; set = offerQueue.peek()) {
      if (set.isZombie) this.dropHead();
      else {
        set.launcher.offerRound(round);
        if (round.left > 0) declined.push(offerQueue.pop() as TaskSet);
      }
    }
    for (const set of declined) offerQueue.push(set);
  }

  private dropHead(): void {
    this.queued.delete(this.offerQueue.pop() as TaskSet);
  }
}
