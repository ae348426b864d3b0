import { InputError, type Scheduling, type Variant } from "@stagelab/scheduler";
import { PRE_MARKING } from "./spark-25250/pre-marking.js";

export type Patch = (variant: Variant) => Variant;
export type Seam = keyof Scheduling | "pipe";

/** Policies for some seams. `preMarking` may be given by name. */
export type Policies = Partial<Omit<Scheduling, "preMarking">> & {
  readonly preMarking?: Scheduling["preMarking"] | keyof typeof PRE_MARKING;
};

/** A variant with some of its policies replaced. */
export function withScheduling(variant: Variant, policies: Policies): Variant {
  const { preMarking: given = variant.scheduling.preMarking } = policies;
  // Keep an unknown name as it is, so that the error from loading the variant can quote it.
  const preMarking = typeof given === "string" ? (PRE_MARKING[given] ?? given) : given;
  return { ...variant, scheduling: { ...variant.scheduling, ...policies, preMarking } };
}

/** A patch that puts these policies in place of whatever was there. */
export const replace =
  (policies: Policies): Patch =>
  (variant) =>
    withScheduling(variant, policies);

/** For each policy that `extend` made: the policy that it wraps, and the function that did the wrapping. */
const extended = new WeakMap<object, { readonly before: unknown; readonly around: unknown }>();

/** A patch that wraps the variant's current policy, so that several patches can change the same seam. */
export const extend =
  <Name extends keyof Scheduling>(
    seam: Name,
    around: (before: Scheduling[Name]) => NonNullable<Scheduling[Name]>,
  ): Patch =>
  (variant) => {
    const before = variant.scheduling[seam];
    const policy = around(before);
    if (policy !== before) extended.set(policy, { before, around });
    return withScheduling(variant, { [seam]: policy });
  };

export const policyOf = (variant: Variant, seam: Seam): unknown =>
  seam === "pipe" ? variant.pipe : variant.scheduling[seam];

export const extensionOf = (policy: unknown) => extended.get(policy as object);

export function changedSeams(before: Variant, after: Variant): Seam[] {
  const seams = [...Object.keys(after.scheduling), "pipe"] as Seam[];
  return seams.filter((seam) => policyOf(before, seam) !== policyOf(after, seam));
}

export interface NamedPatch {
  readonly name: string;
  readonly patch: Patch;
  /** The names of earlier patches that this one may overwrite without an error. */
  readonly replaces?: ReadonlySet<string>;
}

function buildsOn(policy: unknown, earlier: unknown): boolean {
  const next = extensionOf(policy)?.before;
  return next !== undefined && (next === earlier || buildsOn(next, earlier));
}

export function applyPatches(base: Variant, patches: readonly NamedPatch[]): Variant {
  const setBy = new Map<Seam, string>();
  let variant = base;
  for (const { name, patch, replaces } of patches) {
    const patched = patch(variant);
    for (const seam of changedSeams(variant, patched)) {
      const earlier = setBy.get(seam);
      const composes = buildsOn(policyOf(patched, seam), policyOf(variant, seam));
      if (earlier !== undefined && !composes && !replaces?.has(earlier)) {
        throw new InputError(
          `${earlier} and ${name} both set the seam ${seam}. Write the second with extend`,
        );
      }
      setBy.set(seam, name);
    }
    variant = patched;
  }
  return variant;
}

/** Applies each patch in turn. Throws if a patch replaces a policy that an earlier one set, unless it uses `extend`. */
export const compose = (base: Variant, ...patches: readonly Patch[]): Variant =>
  applyPatches(
    base,
    patches.map((patch, index) => ({ name: patch.name || `patch ${index + 1}`, patch })),
  );
