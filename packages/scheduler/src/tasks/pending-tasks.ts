import type { Location } from "../api/events.js";
import type { PendingList } from "../seams/placement.js";
import { Locality, type Placement } from "../seams/speculation.js";
import type { Context } from "../shared/context.js";
import type { Executor } from "../shared/executors.js";
import type { SubmittedStage } from "./messages.js";

export type KeyedScope = "executor" | "host" | "rack";

/** The pending lists by executor, host and rack. They are created only if some task has a preferred location. */
class PreferredLists {
  readonly executor = new Map<string, PendingList>();
  readonly host = new Map<string, PendingList>();
  readonly rack = new Map<string, PendingList>();
  /** Two caches of `executor`, both faster than a `Map`. V8 indexes an object with numeric keys like an array. */
  private readonly byExecutorId: Record<string, PendingList | undefined> = Object.create(null);
  private readonly byExecutorIndex: (PendingList | undefined)[] = [];

  constructor(private readonly context: Context) {}

  addOnExecutor(task: number, { executor }: Location): void {
    if (executor !== undefined) (this.byExecutorId[executor] ?? this.open("executor", executor)).add(task);
  }

  addOnExecutors(task: number, locations: readonly Location[]): void {
    for (const location of locations) this.addOnExecutor(task, location);
  }

  addOnHost(task: number, host: string): void {
    (this.host.get(host) ?? this.open("host", host)).add(task);
    const rack = this.context.settings.racks.get(host);
    if (rack !== undefined) (this.rack.get(rack) ?? this.open("rack", rack)).add(task);
  }

  ownList(executor: Executor): PendingList | undefined {
    return this.byExecutorIndex[executor.index] ?? this.findOwnList(executor);
  }

  drop(scope: KeyedScope, key: string): void {
    this[scope].delete(key);
    if (scope !== "executor") return;
    this.byExecutorId[key] = undefined;
    this.byExecutorIndex.length = 0;
  }

  private findOwnList({ index, id }: Executor): PendingList | undefined {
    const own = this.byExecutorId[id];
    if (own) this.byExecutorIndex[index] = own;
    return own;
  }

  private open(scope: KeyedScope, key: string): PendingList {
    const list = this.context.policy.pendingList(scope, 0);
    this[scope].set(key, list);
    if (scope === "executor") this.byExecutorId[key] = list;
    return list;
  }
}

const always = (): boolean => true;

/** Whether the list has an entry that passes the test. Failing entries on top of it are removed. */
function holds(list: PendingList | undefined, test: (task: number) => boolean): boolean {
  const task = list?.take(test);
  if (task !== undefined) list?.add(task);
  return task !== undefined;
}

function takeFrom(
  list: PendingList | undefined,
  level: Locality,
  allowed: Locality,
  test: (task: number) => boolean,
): Placement | undefined {
  const task = level <= allowed ? list?.take(test) : undefined;
  if (task === undefined) return undefined;
  return { task, locality: level === Locality.noPreference ? Locality.process : level };
}

/**
 * A task set's pending lists. A task is in several, and once it launches its other entries are removed lazily. Most
 * tasks launch from their executor's list or have no preference, so the wide lists (by host, by rack and of all tasks)
 * are filled only when first needed, by `widen`, with the tasks that are still pending.
 */
export class PendingTasks {
  private readonly noPreference: PendingList;
  private preferred: PreferredLists | undefined = undefined;
  private all: PendingList | undefined = undefined;

  constructor(
    private readonly context: Context,
    private readonly preferredLocations: SubmittedStage["preferredLocations"],
    private readonly partitions: Int32Array,
    readonly canLaunch: (task: number) => boolean,
  ) {
    const noPreference = context.policy.pendingList(
      "noPreference",
      preferredLocations ? 0 : partitions.length,
    );
    this.noPreference = noPreference;
    // The lists are stacks, so this order launches low indexes first.
    if (!preferredLocations) for (let task = partitions.length - 1; task >= 0; task--) noPreference.add(task);
    else for (let task = partitions.length - 1; task >= 0; task--) this.addNarrowly(task);
  }

  locationsOf(task: number): readonly Location[] | undefined {
    return this.preferredLocations?.(this.partitions[task] as number);
  }

  add(task: number): void {
    // A requeued task must go on top of each list, so fill the wide lists first.
    if (this.preferred) this.widen();
    this.addNarrowly(task);
    if (this.all) this.addWidely(task, this.all);
  }

  /** Removes and returns the most local task for that executor. */
  take(executor: Executor): number | undefined {
    const { preferred, canLaunch } = this;
    if (preferred === undefined) return this.noPreference.take(canLaunch);
    return preferred.ownList(executor)?.take(canLaunch) ?? this.takeWithin(executor, Locality.any)?.task;
  }

  /** Like `take`, but only from the levels up to `allowed`, and only a task that passes `test`. */
  takeWithin(executor: Executor, allowed: Locality, test = this.canLaunch): Placement | undefined {
    const { preferred } = this;
    const { host, rack } = executor;
    const all = preferred && this.widen();
    return (
      takeFrom(preferred?.ownList(executor), Locality.process, allowed, test) ??
      takeFrom(preferred?.host.get(host), Locality.node, allowed, test) ??
      takeFrom(this.noPreference, Locality.noPreference, allowed, test) ??
      takeFrom(rack === undefined ? undefined : preferred?.rack.get(rack), Locality.rack, allowed, test) ??
      takeFrom(all, Locality.any, allowed, test)
    );
  }

  /** The executors, hosts or racks that have a list. */
  keys(scope: KeyedScope): string[] {
    if (!this.preferred) return [];
    this.widen();
    return [...this.preferred[scope].keys()];
  }

  /** Whether any list of that scope has a task to launch. As in Spark, empty lists met on the way are deleted. */
  hasTaskFor(scope: KeyedScope): boolean {
    for (const [key, list] of this.preferred?.[scope] ?? []) {
      if (holds(list, this.canLaunch)) return true;
      this.preferred?.drop(scope, key);
    }
    return false;
  }

  /** Whether the list is non-empty, even if its tasks have all launched from other lists. */
  hasEntries(scope: "noPreference" | "all"): boolean {
    return holds(scope === "all" && this.preferred ? this.widen() : this.noPreference, always);
  }

  private addNarrowly(task: number): void {
    const locations = this.locationsOf(task);
    if (locations === undefined || locations.length === 0) this.noPreference.add(task);
    else {
      this.preferred ??= new PreferredLists(this.context);
      // Most tasks have one location. A loop here would slow the constructor's loop over all tasks.
      if (locations.length === 1) this.preferred.addOnExecutor(task, locations[0] as Location);
      else this.preferred.addOnExecutors(task, locations);
    }
  }

  private addWidely(task: number, all: PendingList): void {
    for (const { host } of this.locationsOf(task) ?? []) this.preferred?.addOnHost(task, host);
    all.add(task);
  }

  private widen(): PendingList {
    if (this.all) return this.all;
    const all = this.context.policy.pendingList("all", 0);
    const { canLaunch } = this;
    for (let task = this.partitions.length - 1; task >= 0; task--)
      if (canLaunch(task)) this.addWidely(task, all);
    this.all = all;
    return all;
  }
}
