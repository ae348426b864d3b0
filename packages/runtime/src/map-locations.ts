import type { Scheduler } from "@stagelab/scheduler";
import { type Plan, stageOf } from "./plan.js";
import { type Locations, NOWHERE } from "./protocol.js";

/** Copies of the scheduler's map output locations. A stage's copy stays the same object for as long as it holds. */
export class MapLocations {
  private readonly complete = new Map<number, Locations>();
  private epoch = -1;

  constructor(
    private readonly scheduler: Scheduler,
    private readonly plan: Plan,
  ) {}

  readonly inputsOf = (stage: number): [number, Locations][] =>
    stageOf(this.plan, stage).inputs.map((input) => [input.stage, this.of(input.stage)]);

  private of(stage: number): Locations {
    if (this.epoch !== this.scheduler.epoch) this.complete.clear();
    this.epoch = this.scheduler.epoch;
    const known = this.complete.get(stage);
    if (known) return known;
    const holders = new Int32Array(stageOf(this.plan, stage).definition.partitions).map((_, partition) =>
      Number(this.scheduler.outputLocation(stage, partition) ?? NOWHERE),
    );
    // A gap can be filled without a new epoch.
    if (!holders.includes(NOWHERE)) this.complete.set(stage, holders);
    return holders;
  }
}
