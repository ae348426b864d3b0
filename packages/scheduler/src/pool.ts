import TinyQueue from "tinyqueue";
import type { Context } from "./context.js";
import type { Command, Task } from "./events.js";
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

  find(id: number): TaskSet | undefined {
    const head = this.offerQueue.peek();
    return head?.id === id ? head : this.sets.get(id);
  }

  offer(executor: Executor, cores: number): Command[] | undefined {
    const first = cores >= 1 ? this.launch(executor) : undefined;
    if (!first) return undefined;
    const launches: Command[] = [{ type: "launch", task: first }];
    while (launches.length + 1 <= cores) {
      const task = this.launch(executor);
      if (!task) break;
      launches.push({ type: "launch", task });
    }
    return launches;
  }

  private launch(executor: Executor): Task | undefined {
    for (let set = this.offerQueue.peek(); set; set = this.offerQueue.peek()) {
      const task = set.launch(executor);
      if (task) return task;
      this.dropHead();
    }
    return undefined;
  }

  private dropHead(): void {
    (this.offerQueue.pop() as TaskSet).awaitsOffer = false;
  }
}
