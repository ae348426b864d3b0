import { formatCount, InputError } from "@stagelab/scheduler";
import { loadVariant, variants } from "@stagelab/variants";
import { type Case, distinct } from "../results/results.js";
import { findWorkload, type Workload, workloads } from "../workloads/catalog.js";

export interface Selection {
  readonly workloads?: readonly string[] | undefined;
  /** Names, or paths to modules. */
  readonly variants?: readonly string[] | undefined;
  /** For the workloads that have no fixed size. */
  readonly tasks?: readonly number[] | undefined;
  /** In place of `tasks`: multiples of each workload's usual size. */
  readonly scales?: readonly number[] | undefined;
  /** Also the shapes, and the cost of every fix package. */
  readonly all?: boolean | undefined;
  /** A tenth of the usual sizes. */
  readonly quick?: boolean | undefined;
}

const FIX_PACKAGES = Object.keys(variants).filter((name) => name.startsWith("fix-"));
/** Each of the others would add one more run of the baseline's scan, and show nothing new. */
const TIMED_BY_DEFAULT = ["fix-finished-partitions", "fix-pending-tasks", "fix-pipe"];

function usualVariants({ kind }: Workload, { all }: Selection): string[] {
  if (kind === "shape") return ["patched"];
  return ["baseline", ...(kind === "cost" && !all ? TIMED_BY_DEFAULT : FIX_PACKAGES), "patched"];
}

/** The faults come first, since they are quick to show a result. */
function usualWorkloads({ all }: Selection): Workload[] {
  const kinds = ["fault", "cost", ...(all ? ["shape"] : [])];
  return kinds.flatMap((kind) => workloads.filter((workload) => workload.kind === kind));
}

function named(name: string): Workload {
  const workload = findWorkload(name);
  if (workload) return workload;
  const names = workloads.map((known) => known.name).join(", ");
  throw new InputError(`unknown workload "${name}". Choose from: ${names}`);
}

async function sizesOf(workload: Workload, { tasks, scales = [1], quick }: Selection): Promise<number[]> {
  if (!workload.sizes) return [(await workload.load()).TASKS];
  const { usual, min, max } = workload.sizes;
  const sizes = tasks ?? scales.map((scale) => Math.round((usual * scale) / (quick ? 10 : 1)));
  for (const size of sizes) {
    if (Number.isInteger(size) && size >= min && size <= max) continue;
    const range = `${formatCount(min)} to ${formatCount(max)}`;
    throw new InputError(`${workload.name} takes from ${range} tasks, not ${formatCount(size)}`);
  }
  return distinct(sizes).sort((a, b) => a - b);
}

/** The cases to run, in order. Every mistake in the selection is found here, before anything runs. */
export async function planCases(selection: Selection): Promise<Case[]> {
  const chosen = selection.workloads ? distinct(selection.workloads).map(named) : usualWorkloads(selection);
  for (const variant of selection.variants ?? []) await loadVariant(variant);
  const cases: Case[] = [];
  for (const workload of chosen) {
    const names = distinct(selection.variants ?? usualVariants(workload, selection));
    for (const tasks of await sizesOf(workload, selection)) {
      for (const variant of names) cases.push({ workload: workload.name, variant, tasks });
    }
  }
  return cases;
}
