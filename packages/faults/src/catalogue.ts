import { baseline } from "@stagelab/baseline";
import { InputError, type Variant } from "@stagelab/scheduler";
import * as all from "./all.js";
import type { Fault } from "./fault.js";
import { applyPatches, type NamedPatch } from "./patch.js";

const byId = new Map(Object.values(all).map((fault: Fault) => [fault.id, fault]));

export function faultNamed(id: string): Fault {
  const fault = byId.get(id);
  if (!fault) throw new InputError(`unknown fault "${id}". \`stagelab list faults\` shows them`);
  return fault;
}

/** For each fault, the ids of all the faults that it `follows`, directly or not. Those come earlier in this map. */
const ancestors = new Map<Fault, ReadonlySet<string>>();

function ancestorsOf(fault: Fault): ReadonlySet<string> {
  const found =
    ancestors.get(fault) ?? new Set(fault.follows?.flatMap((id) => [id, ...ancestorsOf(faultNamed(id))]));
  ancestors.set(fault, found);
  return found;
}

const listingKey = ({ id }: Fault): string =>
  id.replace(/^spark-(\d+)/, (_, ticket: string) => ticket.padStart(6, "0"));

/** Every fault: first those with a ticket, by its number, and then the others by name. */
export const faults: readonly Fault[] = [...byId.values()].sort((a, b) =>
  listingKey(a) < listingKey(b) ? -1 : 1,
);
faults.forEach(ancestorsOf);

/** The patches that turn the baseline into a scheduler with exactly these faults. `subject` overrides one's patch. */
function patchesFor(present: readonly Fault[], subject?: NamedPatch): NamedPatch[] {
  const patches: NamedPatch[] = [];
  for (const [fault, replaces] of ancestors) {
    const { id: name, buggy, fixed } = fault;
    if (name === subject?.name) patches.push({ ...subject, replaces });
    else if (present.some(({ id }) => replaces.has(id))) continue;
    else if (present.includes(fault)) patches.push({ name, patch: buggy, replaces });
    // Several faults can share one fix. Apply it once, and not at all if one of those faults is meant to be present.
    else if (
      !present.some((other) => other.fixed === fixed) &&
      !patches.some(({ patch }) => patch === fixed)
    ) {
      patches.push({ name, patch: fixed, replaces });
    }
  }
  return patches;
}

/** A scheduler with these faults, and the fixes of all the others. */
export const variantWith = (present: readonly Fault[]): Variant =>
  applyPatches(baseline, patchesFor(present));

/** One of two variants that differ in this fault's fix alone. */
export function variantOf(fault: Fault, side: "buggy" | "fixed"): Variant {
  const present = [fault, ...(fault.needs ?? []).map(faultNamed)];
  const variant = applyPatches(baseline, patchesFor(present, { name: fault.id, patch: fault[side] }));
  return fault.context?.(variant) ?? variant;
}
