import type { Context } from "./context.js";
import type { Location, StageSpec } from "./events.js";
import type { Executor } from "./executors.js";
import type { PendingList, PendingScope } from "./seams.js";

/** The lists that a task with one preferred location joins. */
interface Route {
  readonly host: string;
  readonly onHost: PendingList;
  readonly onExecutor: PendingList | undefined;
  readonly inRack: PendingList | undefined;
}

/** Lists for tasks that prefer somewhere. Most stages have no such task, and never make these. */
class PreferredLists {
  private readonly lists = {
    executor: new Map<string, PendingList>(),
    host: new Map<string, PendingList>(),
    rack: new Map<string, PendingList>(),
  };
  /** Saves a lookup by name on each offer. */
  private readonly byExecutorIndex: (PendingList | undefined)[] = [];
  /** Not a map: Spark's executor ids are numerals, which an object finds as an array would. */
  private readonly executorRoutes: Record<string, Route> = Object.create(null);
  private readonly hostRoutes = new Map<string, Route>();

  constructor(private readonly context: Context) {}

  add(task: number, location: Location): void {
    const { host, executor } = location;
    let route = executor === undefined ? this.hostRoutes.get(host) : this.executorRoutes[executor];
    if (route?.host !== host) {
      route = this.route(location);
      if (executor === undefined) this.hostRoutes.set(host, route);
      else this.executorRoutes[executor] = route;
    }
    route.onExecutor?.add(task);
    route.onHost.add(task);
    route.inRack?.add(task);
  }

  takeLocal({ index, id, host }: Executor, canLaunch: (task: number) => boolean): number | undefined {
    let own = this.byExecutorIndex[index];
    if (!own) {
      own = this.lists.executor.get(id);
      if (own) this.byExecutorIndex[index] = own;
    }
    return own?.take(canLaunch) ?? this.lists.host.get(host)?.take(canLaunch);
  }

  takeInRack({ rack }: Executor, canLaunch: (task: number) => boolean): number | undefined {
    return rack === undefined ? undefined : this.lists.rack.get(rack)?.take(canLaunch);
  }

  private route({ host, executor }: Location): Route {
    const rack = this.context.settings.racks.get(host);
    return {
      host,
      onHost: this.list("host", host),
      onExecutor: executor === undefined ? undefined : this.list("executor", executor),
      inRack: rack === undefined ? undefined : this.list("rack", rack),
    };
  }

  private list(scope: Exclude<PendingScope, "noPreference" | "all">, key: string): PendingList {
    const list = this.lists[scope].get(key) ?? this.context.policy.pendingList(scope, 0);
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
    this.all = context.policy.pendingList("all", partitions.length);
    this.noPreference = context.policy.pendingList(
      "noPreference",
      preferredLocations ? 0 : partitions.length,
    );
    // The lists are stacks, so this order launches low indexes first.
    for (let task = partitions.length - 1; task >= 0; task--) this.add(task);
  }

  add(task: number): void {
    const locations = this.preferredLocations?.(this.partitions[task] as number);
    if (locations === undefined || locations.length === 0) this.noPreference.add(task);
    else {
      this.preferred ??= new PreferredLists(this.context);
      for (let at = 0; at < locations.length; at++) this.preferred.add(task, locations[at] as Location);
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
