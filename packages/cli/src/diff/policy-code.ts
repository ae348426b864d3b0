import { readFileSync } from "node:fs";
import { faults, type Seam } from "@stagelab/faults";
import { baseline, variants } from "@stagelab/variants";
import type { NamedVariant } from "../runs/play-run.js";
import { excerpt } from "./excerpts.js";
import { regionsShownBy, sideCode, sidesOf } from "./fault-code.js";
import { differingSeams, fingerprint, isUsers, partsAt, textOf } from "./seam-differences.js";

/** The text of a user's module. A built-in variant has none. */
export const moduleOf = ({ name }: NamedVariant): string[] =>
  Object.hasOwn(variants, name)
    ? []
    : [`// ${name}\n${readFileSync(name, "utf8").replaceAll("\r", "").trim()}`];

/** Both sides of each fault at a seam, and the fingerprint of what each puts there. */
function sidesAt(seam: Seam): { side: string; policy: string }[] {
  return faults.flatMap((fault) => {
    const pair = [fault.buggy(baseline), fault.fixed(baseline)] as const;
    if (!differingSeams(...pair).includes(seam)) return [];
    return sidesOf(fault).map((side, index) => ({
      side,
      policy: fingerprint(partsAt(pair[index as 0 | 1], seam).at(-1)),
    }));
  });
}

/** What a variant runs at a seam, in the excerpts with which the faults at that seam show the same code. */
export function policyCode(named: NamedVariant, seam: Seam, full: boolean): string[] {
  const sides = sidesAt(seam);
  const regions = sides.flatMap(({ side }) => regionsShownBy(side));
  return partsAt(named.variant, seam).flatMap((part) => {
    if (isUsers(part, seam)) return moduleOf(named);
    // A rollback rule has a name of its own. A function that is written in place takes the name of its seam.
    const name = typeof part === "function" && part.name !== seam ? part.name : "";
    const declared = regions.find(({ names }) => names.includes(name));
    if (declared) return excerpt(declared.path, full ? [] : [name]);
    const same = sides.find(({ policy }) => policy === fingerprint(part));
    return same ? sideCode(same.side, full) : `// Not from a fault, so shown as compiled\n${textOf(part)}`;
  });
}
