import { Locality } from "../seams/speculation.js";
import type { Context } from "../shared/context.js";
import type { PendingTasks } from "./pending-tasks.js";

const SCOPES = { [Locality.process]: "executor", [Locality.node]: "host", [Locality.rack]: "rack" } as const;

/** Spark's delay scheduling since SPARK-18886: the least local level at which one task set may launch just now. */
export class DelayScheduling {
  /** Spark's `myLocalityLevels`: the levels at which some task could run, most local first. The last is `any`. */
  levels: Locality[];
  private index = 0;
  private waitBegan: number;
  private declinedSinceReset = false;

  constructor(
    private readonly context: Context,
    private readonly pending: PendingTasks,
  ) {
    this.levels = this.validLevels();
    this.waitBegan = context.clock.now;
  }

  /** Spark's `getAllowedLocalityLevel`. Moves past each level that has no pending task, or whose wait has run out. */
  allowedLevel(): Locality {
    const { now } = this.context.clock;
    for (; this.index < this.levels.length - 1; this.index++) {
      if (!this.hasTasksAt(this.level)) this.waitBegan = now;
      else if (now - this.waitBegan >= this.wait) this.waitBegan += this.wait;
      else break;
    }
    return this.level;
  }

  /** Called when the task set leaves offered cores unused although it has pending tasks. */
  declined(): void {
    const { clock } = this.context;
    this.declinedSinceReset = true;
    if (this.level !== Locality.any) clock.armOnce("localityWait", this.waitBegan + this.wait - clock.now);
  }

  /** Called when the task set launched tasks and declined nothing. `mostLocal` is the best locality among them. */
  accepted(mostLocal: Locality, allFree: boolean): void {
    if (this.declinedSinceReset && !allFree) return;
    this.declinedSinceReset = false;
    this.waitBegan = this.context.clock.now;
    this.index = this.indexOf(mostLocal);
  }

  executorsChanged(): void {
    const { levels: before, index, level } = this;
    this.levels = this.validLevels();
    this.index = this.indexOf(level);
    // SPARK-31837: a more local level has appeared, so start from it.
    if (this.index > index) this.index = this.levels.findIndex((each) => !before.includes(each));
  }

  private get level(): Locality {
    return this.levels[this.index] as Locality;
  }

  private get wait(): number {
    return this.level === Locality.noPreference ? 0 : this.context.settings.localityWaitMs;
  }

  private indexOf(locality: Locality): number {
    return this.levels.findIndex((level) => level >= locality);
  }

  private hasTasksAt(level: Locality): boolean {
    if (level === Locality.noPreference || level === Locality.any)
      return this.pending.hasEntries("noPreference");
    return this.pending.hasTaskFor(SCOPES[level]);
  }

  private validLevels(): Locality[] {
    const { pending } = this;
    const { executors } = this.context;
    const levels: Locality[] = [];
    if (pending.keys("executor").some((id) => executors.takesTasks(id))) levels.push(Locality.process);
    if (pending.keys("host").some((host) => executors.hostTakesTasks(host))) levels.push(Locality.node);
    if (pending.hasEntries("noPreference")) levels.push(Locality.noPreference);
    if (pending.keys("rack").some((rack) => executors.hasAliveInRack(rack))) levels.push(Locality.rack);
    levels.push(Locality.any);
    return levels;
  }
}
