import type { Scheduler } from "@stagelab/scheduler";
import { type Plan, stageOf } from "../api/plan.js";
import { type Locations, NOWHERE } from "../protocol/messages.js";

/** Which run of each map output counts. A stage's `Locations` stay the same object for as long as they hold. */
export class MapLocations {
  private readonly accepted: Omit<Locations, "executor">[];
  private readonly current = new Map<number, Locations>();
  private epoch = -1;

  constructor(
    private readonly scheduler: Scheduler,
    private readonly plan: Plan,
  ) {
    this.accepted = plan.slice(0, -1).map(({ definition: { partitions } }) => {
      return { taskSet: new Int32Array(partitions), copy: new Int32Array(partitions) };
    });
  }

  accept(stage: number, partition: number, taskSet: number, copy: number): void {
    const runs = this.accepted[stage] as Locations;
    runs.taskSet[partition] = taskSet;
    runs.copy[partition] = copy;
    this.current.delete(stage);
  }

  inputsOf(stage: number): [number, Locations][] {
    return stageOf(this.plan, stage).inputs.map((input) => [input.stage, this.of(input.stage)]);
  }

  private of(stage: number): Locations {
    if (this.epoch !== this.scheduler.epoch) this.current.clear();
    this.epoch = this.scheduler.epoch;
    let locations = this.current.get(stage);
    if (!locations) {
      const runs = this.accepted[stage] as Locations;
      const executor = runs.copy.map((_, partition) =>
        Number(this.scheduler.outputLocation(stage, partition) ?? NOWHERE),
      );
      locations = { ...runs, executor };
      this.current.set(stage, locations);
    }
    return locations;
  }
}
