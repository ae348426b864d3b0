import { baseline } from "@stagelab/baseline";
import { faults, RELEASES, type Release, variantOf } from "@stagelab/faults";
import type { Variant } from "@stagelab/scheduler";
import { modelOf, patched } from "./spark-releases.js";

type FixName =
  "finished-partitions" | "pending-tasks" | "pipe" | "rollback" | "stage-attempts" | "task-copies";
/** Besides these, each fault has `ID-buggy` and `ID-fixed`. */
export type VariantName = "baseline" | `fix-${FixName}` | `spark-${Release}` | "patched";
type ByName<Value> = Readonly<Record<VariantName, Value> & Record<string, Value>>;

const entries = new Map<string, { readonly summary: string; readonly make: () => Variant }>();
const define = (name: string, summary: string, make: () => Variant): unknown =>
  entries.set(name, { summary, make });

define(
  "baseline",
  "2.4.1's scheduling, with the old pending lists, the old pipe and a fixed limit of 4 attempts",
  () => baseline,
);
for (const name of new Set(faults.flatMap((fault) => fault.package ?? []).sort())) {
  const cured = faults.filter((fault) => fault.package === name);
  const summary = `baseline, with the fix for ${cured.map(({ id }) => id).join(", ")}`;
  define(name, summary, () => cured[0]?.fixed(baseline) as Variant);
}
for (const release of RELEASES) {
  define(`spark-${release}`, "a model of that release, held to its recordings", () => modelOf(release));
}
define("patched", "every fix; the default", () => patched);
for (const fault of faults) {
  define(`${fault.id}-buggy`, fault.title, () => variantOf(fault, "buggy"));
  define(`${fault.id}-fixed`, `${fault.id}-buggy, with that fix alone`, () => variantOf(fault, "fixed"));
}

/** Each is made when it is first read, since a program uses few of them. */
export const variants = {} as ByName<Variant>;
for (const [name, { make }] of entries) {
  const get = (): Variant => {
    const value = make();
    Object.defineProperty(variants, name, { value });
    return value;
  };
  Object.defineProperty(variants, name, { enumerable: true, configurable: true, get });
}

export const variantSummaries = Object.fromEntries(
  Array.from(entries, ([name, { summary }]) => [name, summary]),
) as ByName<string>;
