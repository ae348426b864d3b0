import {
  Locality,
  type Offerer,
  type Placement,
  type SpeculatableTasks,
  type SpeculationPort,
} from "@stagelab/scheduler";

/** Spark before 3.0 (SPARK-26755): one set, which each offer scans to prune it and then once for each level. */
export class ScannedStragglers implements SpeculatableTasks {
  private readonly stragglers = new Set<number>();

  constructor(private readonly tasks: SpeculationPort) {}

  get hasEntries(): boolean {
    return this.stragglers.size > 0;
  }

  add(task: number): void {
    this.stragglers.add(task);
  }

  has(task: number): boolean {
    return this.stragglers.has(task);
  }

  take(offerer: Offerer, allowed: Locality): Placement | undefined {
    const { stragglers, tasks } = this;
    for (const task of stragglers) if (tasks.isFinished(task)) stragglers.delete(task);
    for (const level of Object.values(Locality)) {
      if (level > allowed) break;
      for (const task of stragglers) {
        if (!this.isAt(level, task, offerer) || tasks.hasAttemptOnHost(task, offerer.host)) continue;
        stragglers.delete(task);
        return { task, locality: level === Locality.noPreference ? Locality.process : level };
      }
    }
    return undefined;
  }

  private isAt(level: Locality, task: number, { id, host, rack }: Offerer): boolean {
    const preferred = this.tasks.preferredLocations(task);
    if (level === Locality.process) return preferred.some((place) => place.executor === id);
    if (level === Locality.node) return preferred.some((place) => place.host === host);
    if (level === Locality.noPreference) return preferred.length === 0;
    if (level === Locality.any) return true;
    return rack !== undefined && preferred.some((place) => this.tasks.rackOf(place.host) === rack);
  }
}
