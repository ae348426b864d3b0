import { InputError } from "../api/errors.js";
import type { JobSpec, StageSpec } from "../api/events.js";

export const MAX_PARTITIONS = 100_000_000;
/** Stage ids must fit the `Int32Array` of a `TaskBatch`. */
const MAX_STAGE_ID = 2 ** 31 - 1;

const [UNSEEN, OPEN, DONE] = [0, 1, 2];

function checkStage(job: number, { id, partitions }: StageSpec): void {
  if (!Number.isInteger(id) || id < 0 || id > MAX_STAGE_ID) {
    throw new InputError(
      `job ${job}: a stage id must be a whole number from 0 to ${MAX_STAGE_ID}, not ${id}`,
    );
  }
  if (!Number.isInteger(partitions) || partitions < 0 || partitions > MAX_PARTITIONS) {
    throw new InputError(
      `job ${job}: stage ${id} has ${partitions} partitions; it needs a whole number from 0 to ${MAX_PARTITIONS}`,
    );
  }
}

/** Checks a job's stages for bad ids, unknown parents and cycles. A stage's "place" is its index in `job.stages`. */
export class JobGraph {
  /** The places of the last stage and its ancestors, with parents before their children. */
  readonly needed: number[];
  /** From stage id to place. Undefined if the ids are consecutive, as in most jobs, since a subtraction then does. */
  private readonly places: Map<number, number> | undefined;
  private readonly firstId: number;

  constructor(private readonly job: JobSpec) {
    const { stages } = job;
    if (!stages[0]) throw new InputError(`job ${job.id} has no stages`);
    for (const stage of stages) checkStage(job.id, stage);
    this.firstId = stages[0].id;
    this.places = stages.every(({ id }, place) => id === this.firstId + place) ? undefined : this.mapPlaces();
    const states = stages.map(() => UNSEEN);
    this.needed = this.visit(stages.length - 1, states);
    for (let place = 0; place < stages.length; place++)
      if (states[place] === UNSEEN) this.visit(place, states);
  }

  placeOf(id: number): number | undefined {
    if (this.places) return this.places.get(id);
    const place = id - this.firstId;
    return this.job.stages[place]?.id === id ? place : undefined;
  }

  private mapPlaces(): Map<number, number> {
    const places = new Map<number, number>();
    for (const [place, { id }] of this.job.stages.entries()) {
      if (places.has(id)) throw new InputError(`job ${this.job.id}: stage ${id} is listed twice`);
      places.set(id, place);
    }
    return places;
  }

  /** A depth-first walk. It does not recurse, because a long chain of stages would overflow the call stack. */
  private visit(root: number, states: number[]): number[] {
    const { id: job, stages } = this.job;
    const order: number[] = [];
    const path = [root];
    const nextParents = [0];
    states[root] = OPEN;
    while (path.length > 0) {
      const top = path.length - 1;
      const { id, parents } = stages[path[top] as number] as StageSpec;
      const parentId = parents?.[(nextParents[top] as number)++];
      if (parentId === undefined) {
        states[path[top] as number] = DONE;
        order.push(path.pop() as number);
        nextParents.pop();
        continue;
      }
      const parent = this.placeOf(parentId);
      if (parent === undefined)
        throw new InputError(`job ${job}: stage ${id} has an unknown parent, ${parentId}`);
      if (states[parent] === OPEN) {
        const cycle = [...path.slice(path.indexOf(parent)), parent].map((place) => stages[place]?.id);
        throw new InputError(`job ${job}: its stages form a cycle: ${cycle.join(" needs ")}`);
      }
      if (states[parent] === UNSEEN) {
        states[parent] = OPEN;
        path.push(parent);
        nextParents.push(0);
      }
    }
    return order;
  }
}
