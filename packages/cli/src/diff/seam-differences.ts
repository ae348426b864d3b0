import { changedSeams, partsOf, policyOf, type Seam } from "@stagelab/faults";
import type { Variant } from "@stagelab/scheduler";
import { variants } from "@stagelab/variants";

export const partsAt = (variant: Variant, seam: Seam): readonly unknown[] => partsOf(policyOf(variant, seam));

/** Whether this part of a policy is a function that no built-in variant has, and so comes from a user's module. */
export const isUsers = (part: unknown, seam: Seam): boolean =>
  typeof part === "function" && !Object.values(variants).some((each) => partsAt(each, seam).includes(part));

export const textOf = (part: unknown): string =>
  typeof part === "object" ? JSON.stringify(part) : String(part);

/** The text without what the bundler changes: it lays code out anew, and may rename `Foo` to `Foo2`. */
export const fingerprint = (part: unknown): string => textOf(part).replace(/\s+|(?<=[a-z])\d+\b/g, "");

/**
 * A fault may write out a policy that the baseline has too, so built-in policies are compared by their text.
 * A user's are not, because two functions with the same text can close over different values.
 */
export function differingSeams(first: Variant, second: Variant): Seam[] {
  return [...new Set([...changedSeams(second, first), ...changedSeams(first, second)])].filter((seam) => {
    const [a = [], b = []] = [first, second].map((variant) =>
      partsAt(variant, seam).map((part) => (isUsers(part, seam) ? part : fingerprint(part))),
    );
    return a.length !== b.length || a.some((part, index) => part !== b[index]);
  });
}
