import {
  Locality,
  type Offerer,
  type Placement,
  type SpeculatableTasks,
  type SpeculationPort,
} from "@stagelab/scheduler";

const NO_PREFERENCE = `${Locality.noPreference}`;
const ALL = `${Locality.any}`;

/** Stragglers wait in stacks by executor, host and rack, as pending tasks do. */
export class StragglersByLocality implements SpeculatableTasks {
  private readonly waiting = new Set<number>();
  /** The key is a locality level followed by the name of an executor, host or rack. */
  private readonly stacks = new Map<string, number[]>();

  constructor(private readonly tasks: SpeculationPort) {}

  get hasEntries(): boolean {
    return Boolean(this.stacks.get(ALL)?.length);
  }

  add(task: number): void {
    const preferred = this.tasks.preferredLocations(task);
    for (const { executor, host } of preferred) {
      const rack = this.tasks.rackOf(host);
      if (executor !== undefined) this.push(Locality.process + executor, task);
      this.push(Locality.node + host, task);
      if (rack !== undefined) this.push(Locality.rack + rack, task);
    }
    if (preferred.length === 0) this.push(NO_PREFERENCE, task);
    this.push(ALL, task);
    this.waiting.add(task);
  }

  has(task: number): boolean {
    return this.waiting.has(task);
  }

  take({ id, host, rack }: Offerer, allowed: Locality): Placement | undefined {
    if (this.waiting.size === 0) return undefined;
    const names = [id, host, "", rack, ""];
    for (let level = 0; level <= allowed; level++) {
      const name = names[level];
      const task = name === undefined ? undefined : this.pop(level + name, host);
      if (task === undefined) continue;
      this.waiting.delete(task);
      return { task, locality: level === Locality.noPreference ? Locality.process : (level as Locality) };
    }
    return undefined;
  }

  private push(key: string, task: number): void {
    const stack = this.stacks.get(key);
    if (stack) stack.push(task);
    else this.stacks.set(key, [task]);
  }

  /** Passes over the tasks that have run on that host, and drops those that no longer need a copy. */
  private pop(key: string, host: string): number | undefined {
    const { tasks } = this;
    const stack = this.stacks.get(key) ?? [];
    for (let at = stack.length - 1; at >= 0; at--) {
      const task = stack[at] as number;
      if (tasks.hasAttemptOnHost(task, host)) continue;
      stack.splice(at, 1);
      const copies = tasks.copiesRunning(task);
      if (!tasks.isFinished(task) && (copies === 0 || copies === 1)) return task;
    }
    return undefined;
  }
}
