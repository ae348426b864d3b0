import { InputError } from "../api/errors.js";
import type { JobSpec, StageSpec } from "../api/events.js";

export const MAX_PARTITIONS = 100_000_000;
/** What a column of a batch holds. */
const MAX_STAGE_ID = 2 ** 31 - 1;

function indexStages(job: JobSpec): Map<number, StageSpec> {
  const byId = new Map<number, StageSpec>();
  for (const stage of job.stages) {
    const { id, partitions } = stage;
    if (!Number.isInteger(id) || id < 0 || id > MAX_STAGE_ID) {
      throw new InputError(
        `job ${job.id}: a stage id must be a whole number from 0 to ${MAX_STAGE_ID}, not ${id}`,
      );
    }
    if (byId.has(id)) throw new InputError(`job ${job.id}: stage ${id} is listed twice`);
    if (!Number.isInteger(partitions) || partitions < 0 || partitions > MAX_PARTITIONS) {
      throw new InputError(
        `job ${job.id}: stage ${id} has ${partitions} partitions; it needs a whole number from 0 to ${MAX_PARTITIONS}`,
      );
    }
    byId.set(id, stage);
  }
  return byId;
}

/** Checks a job's graph, and returns the stages that its result needs: parents first, the result last. */
export function neededStages(job: JobSpec): StageSpec[] {
  const result = job.stages.at(-1);
  if (!result) throw new InputError(`job ${job.id} has no stages`);
  const byId = indexStages(job);
  const order: StageSpec[] = [];
  const visits = new Map<number, "open" | "done">();

  // Depth first with a stack of its own, since a chain can be deeper than the call stack.
  const visit = (root: StageSpec): void => {
    const path = [{ stage: root, nextParent: 0 }];
    visits.set(root.id, "open");
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const parentId = top.stage.parents?.[top.nextParent++];
      if (parentId === undefined) {
        visits.set(top.stage.id, "done");
        order.push(top.stage);
        path.pop();
        continue;
      }
      const parent = byId.get(parentId);
      if (!parent)
        throw new InputError(`job ${job.id}: stage ${top.stage.id} has an unknown parent, ${parentId}`);
      const state = visits.get(parentId);
      if (state === "open") {
        const ids = path.map((step) => step.stage.id);
        const cycle = [...ids.slice(ids.indexOf(parentId)), parentId];
        throw new InputError(`job ${job.id}: its stages form a cycle: ${cycle.join(" needs ")}`);
      }
      if (state === undefined) {
        visits.set(parentId, "open");
        path.push({ stage: parent, nextParent: 0 });
      }
    }
  };

  visit(result);
  const needed = order.length;
  for (const stage of job.stages) if (!visits.has(stage.id)) visit(stage);
  return order.slice(0, needed);
}
