import type { Context } from "./context.js";
import type { Location, StageSpec } from "./events.js";
import type { Executor } from "./executors.js";
import type { PendingList, PendingScope } from "./seams.js";

/** The lists that a task with one preferred location joins. */
interface Route {
  readonly host: string;
  readonly lists: readonly PendingList[];
}

/** Lists for tasks that prefer somewhere. Most stages have no such task, and never make these. */
class PreferredLists {
  private readonly lists = {
    executor: new Map<string, PendingList>(),
    host: new Map<string, PendingList>(),
    rack: new Map<string, PendingList>(),
  };
  private readonly executorRoutes = new Map<string, Route>();
  private readonly hostRoutes = new Map<string, Route>();

  constructor(private readonly context: Context) {}

  add(task: number, location: Location): void {
    const routes = location.executor === undefined ? this.hostRoutes : this.executorRoutes;
    const key = location.executor ?? location.host;
    let route = routes.get(key);
    if (route?.host !== location.host) {
      route = this.route(location);
      routes.set(key, route);
    }
    for (const list of route.lists) list.add(task);
  }

  takeLocal({ id, host }: Executor, canLaunch: (task: number) => boolean): number | undefined {
    return this.lists.executor.get(id)?.take(canLaunch) ?? this.lists.host.get(host)?.take(canLaunch);
  }

  takeInRack({ rack }: Executor, canLaunch: (task: number) => boolean): number | undefined {
    return rack === undefined ? undefined : this.lists.rack.get(rack)?.take(canLaunch);
  }

  private route({ host, executor }: Location): Route {
    const rack = this.context.settings.racks.get(host);
    const lists = [this.list("host", host)];
    if (executor !== undefined) lists.push(this.list("executor", executor));
    if (rack !== undefined) lists.push(this.list("rack", rack));
    return { host, lists };
  }

  private list(scope: Exclude<PendingScope, "noPreference" | "all">, key: string): PendingList {
    const list = this.lists[scope].get(key) ?? this.context.policy.pendingList(scope);
    this.lists[scope].set(key, list);
    return list;
  }
}

/** A task set's pending lists. A task joins several, and the entries it leaves behind are dropped lazily. */
export class PendingTasks {
  private readonly all: PendingList;
  private readonly noPreference: PendingList;
  private preferred: PreferredLists | undefined = undefined;

  constructor(
    private readonly context: Context,
    private readonly preferredLocations: StageSpec["preferredLocations"],
    private readonly partitions: Int32Array,
    private readonly canLaunch: (task: number) => boolean,
  ) {
    this.all = context.policy.pendingList("all");
    this.noPreference = context.policy.pendingList("noPreference");
    // The lists are stacks, so this order launches low indexes first.
    for (let task = partitions.length - 1; task >= 0; task--) this.add(task);
  }

  add(task: number): void {
    const locations = this.preferredLocations?.(this.partitions[task] as number);
    if (locations === undefined || locations.length === 0) this.noPreference.add(task);
    else {
      this.preferred ??= new PreferredLists(this.context);
      for (const location of locations) this.preferred.add(task, location);
    }
    this.all.add(task);
  }

  /** The most local task for that executor. There is no locality wait. */
  take(executor: Executor): number | undefined {
    const { preferred, canLaunch } = this;
    return (
      preferred?.takeLocal(executor, canLaunch) ??
      this.noPreference.take(canLaunch) ??
      preferred?.takeInRack(executor, canLaunch) ??
      this.all.take(canLaunch)
    );
  }
}
