import { faults } from "@stagelab/faults";
import { formatCount, InputError } from "@stagelab/scheduler";
import { loadVariant } from "@stagelab/variants";
import { type Case, distinct } from "../results/results.js";
import { faultsShownBy, findWorkload, type Workload, workloads } from "../workloads/catalog.js";

export interface Selection {
  readonly workloads?: readonly string[] | undefined;
  /** Names, or paths to modules. */
  readonly variants?: readonly string[] | undefined;
  /** For the workloads that have no fixed size. */
  readonly tasks?: readonly number[] | undefined;
  /** In place of `tasks`: multiples of each workload's usual size. */
  readonly scales?: readonly number[] | undefined;
  /** Also the shapes, the faults with no fix package, and the cost of every package. */
  readonly all?: boolean | undefined;
  /** A tenth of the usual sizes. */
  readonly quick?: boolean | undefined;
}

const FIX_PACKAGES = distinct(faults.flatMap((fault) => fault.package ?? [])).sort();
const MOST_TASKS = Math.max(...workloads.map(({ sizes }) => sizes?.max ?? 0));
/** Each of the others would add one more run of the baseline's scan, and show nothing new. */
const TIMED_BY_DEFAULT = ["fix-finished-partitions", "fix-pending-tasks", "fix-pipe"];

/** A fault with no fix package is shown by its own two variants. */
const pairsOf = ({ name }: Workload): string[] =>
  faultsShownBy(name).flatMap((fault) => (fault.package ? [] : [`${fault.id}-buggy`, `${fault.id}-fixed`]));

const showsOnlyPairs = (workload: Workload): boolean =>
  pairsOf(workload).length > 0 && !faultsShownBy(workload.name).some((fault) => fault.package);

function usualVariants(workload: Workload, { all }: Selection): string[] {
  const pairs = pairsOf(workload);
  if (workload.kind === "shape") return [...(all ? pairs : []), "patched"];
  if (showsOnlyPairs(workload)) return [...pairs, "patched"];
  return ["baseline", ...(workload.kind === "cost" && !all ? TIMED_BY_DEFAULT : FIX_PACKAGES), "patched"];
}

/** The faults come first, since they are quick to show a result. */
function usualWorkloads({ all }: Selection): Workload[] {
  return ["fault", "cost", "shape"]
    .flatMap((kind) => workloads.filter((workload) => workload.kind === kind))
    .filter((workload) => all || !(workload.kind === "shape" || showsOnlyPairs(workload)));
}

function named(name: string): Workload {
  const workload = findWorkload(name);
  if (workload) return workload;
  const names = workloads.map((known) => known.name).join(", ");
  throw new InputError(`unknown workload "${name}". Choose from: ${names}`);
}

/** A workload that was not named stays within its own limits, so that it does not hold back the others. */
async function sizesOf(workload: Workload, selection: Selection): Promise<number[]> {
  if (!workload.sizes) return [(await workload.load()).TASKS];
  const { tasks, scales = [1], quick } = selection;
  const { usual, min, max } = workload.sizes;
  const [least, most] = selection.workloads ? [min, max] : [1, MOST_TASKS];
  const sizes = tasks ?? scales.map((scale) => Math.round((usual * scale) / (quick ? 10 : 1)));
  for (const size of sizes) {
    if (Number.isInteger(size) && size >= least && size <= most) continue;
    const range = `${formatCount(least)} to ${formatCount(most)}`;
    const who = selection.workloads ? workload.name : "a workload";
    throw new InputError(`${who} takes from ${range} tasks, not ${formatCount(size)}`);
  }
  return distinct(sizes.map((size) => Math.min(Math.max(size, min), max))).sort((a, b) => a - b);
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
