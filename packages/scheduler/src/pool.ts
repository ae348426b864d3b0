import TinyQueue from "tinyqueue";
import type { Context } from "./context.js";
import type { Executor } from "./executors.js";
import type { TaskSet } from "./task-set.js";

const firstInFirstOut = (a: TaskSet, b: TaskSet): number =>
  a.priority - b.priority || a.stage.serial - b.stage.serial || a.id - b.id;

/** The task sets that still run or may launch something, served oldest job first. */
export class Pool {
  readonly sets = new Map<number, TaskSet>();
  /** Only the sets that may have a task to launch, so that an offer does not visit every active job. */
  private readonly offerQueue = new TinyQueue<TaskSet>([], firstInFirstOut);

  constructor(private readonly context: Context) {}

  add(set: TaskSet): void {
    set.inPool = true;
    this.sets.set(set.id, set);
    this.wantOffers(set);
  }

  remove(set: TaskSet): void {
    set.isZombie = true;
    this.sets.delete(set.id);
    while (this.offerQueue.peek()?.isZombie) this.dropHead();
  }

  wantOffers(set: TaskSet): void {
    const { commands } = this.context;
    if (commands.at(-1)?.type !== "reviveOffers") commands.push({ type: "reviveOffers" });
    if (set.awaitsOffer) return;
    set.awaitsOffer = true;
    this.offerQueue.push(set);
  }

  offer(executor: Executor, cores: number): void {
    for (let free = cores; free > 0; ) {
      const set = this.offerQueue.peek();
      if (!set) return;
      const task = set.launch(executor);
      if (task) {
        this.context.commands.push({ type: "launch", task });
        free--;
      } else this.dropHead();
    }
  }

  private dropHead(): void {
    (this.offerQueue.pop() as TaskSet).awaitsOffer = false;
  }
}
