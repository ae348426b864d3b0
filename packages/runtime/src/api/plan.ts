import { InputError } from "@stagelab/scheduler/errors";
import type { Key, MapStage, ResultStage } from "./job.js";

const MAX_PARTITIONS = 10_000_000;
/** Maps times reducers. Each block costs an index entry and a read. */
const MAX_SHUFFLE_BLOCKS = 100_000_000;

type Definition = MapStage<Key, unknown> | ResultStage<unknown>;

export interface PlannedStage {
  readonly definition: Definition;
  /** Each different number of partitions that reads this stage. Its files have that many blocks for each. */
  readonly widths: number[];
  /** `firstBlock` is where the blocks for this stage's width start in the input's files. */
  readonly inputs: { readonly name: string; readonly stage: number; readonly firstBlock: number }[];
}

/** A stage's id is its index. Parents come first, and the result stage last. */
export type Plan = readonly PlannedStage[];

function check(definition: Definition): void {
  const { name, partitions, inputs, run } = definition;
  if (typeof name !== "string" || name === "") throw new InputError("every stage needs a name");
  if (typeof run !== "function") throw new InputError(`stage "${name}" needs a run function`);
  if ("combine" in definition && definition.combine !== undefined) {
    if (definition.kind !== "map")
      throw new InputError(`stage "${name}" has combine, which is for a mapStage`);
    if (typeof definition.combine !== "function")
      throw new InputError(`combine of stage "${name}" must be a function, as in (a, b) => a + b`);
  }
  if (Array.isArray(inputs) || typeof inputs?.run === "function") {
    throw new InputError(`the inputs of stage "${name}" need names, as in { inputs: { words } }`);
  }
  if (!Number.isInteger(partitions) || partitions < 0 || partitions > MAX_PARTITIONS) {
    throw new InputError(
      `stage "${name}" has ${partitions} partitions; it needs a whole number from 0 to ${MAX_PARTITIONS}`,
    );
  }
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

/** Returns the reader's first block. */
function addReader(stage: PlannedStage, width: number): number {
  const {
    widths,
    definition: { name, partitions },
  } = stage;
  if (!widths.includes(width)) widths.push(width);
  const reducers = sum(widths);
  if (partitions * reducers > MAX_SHUFFLE_BLOCKS) {
    throw new InputError(
      `stage "${name}" shuffles ${partitions} x ${reducers} partitions; the limit is ${MAX_SHUFFLE_BLOCKS} blocks`,
    );
  }
  return sum(widths.slice(0, widths.indexOf(width)));
}

/** Unlike in Spark, a map stage runs once whatever the widths of its readers, so they all see the same output. */
export function planJob(result: ResultStage<unknown>): Plan {
  if (result instanceof Promise) {
    throw new InputError("a job's build function cannot be async; pass what it would await in params");
  }
  if (result?.kind !== "result") throw new InputError("a job's build function must return a resultStage");
  const plan: PlannedStage[] = [];
  const ids = new Map<Definition, number>();
  const open = new Set<Definition>();
  const enter = (definition: Definition) => {
    check(definition);
    if (open.has(definition)) throw new InputError(`stage "${definition.name}" depends on itself`);
    open.add(definition);
    const stage: PlannedStage = { definition, widths: [], inputs: [] };
    return { stage, parents: Object.entries(definition.inputs ?? {}) };
  };

  // Depth first with a stack of its own, since a chain can be deeper than the call stack.
  const path = [enter(result)];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const { definition, inputs } = top.stage;
    const next = top.parents[inputs.length];
    if (!next) {
      ids.set(definition, plan.length);
      plan.push(top.stage);
      open.delete(definition);
      path.pop();
      continue;
    }
    const [name, parent] = next;
    if (parent?.kind !== "map")
      throw new InputError(`input "${name}" of stage "${definition.name}" is not a mapStage`);
    if (definition.partitions === 0) {
      throw new InputError(`stage "${definition.name}" has inputs, so it needs at least one partition`);
    }
    const stage = ids.get(parent);
    if (stage === undefined) path.push(enter(parent));
    else inputs.push({ name, stage, firstBlock: addReader(stageOf(plan, stage), definition.partitions) });
  }
  return plan;
}

export const stageOf = (plan: Plan, id: number): PlannedStage => plan[id] as PlannedStage;

export const nameOf = (plan: Plan, id: number): string => stageOf(plan, id).definition.name;

/** Equal in two processes that built the same stages. */
export const shapeOf = (plan: Plan): string =>
  JSON.stringify(plan.map(({ definition, inputs }) => [definition.name, definition.partitions, inputs]));
