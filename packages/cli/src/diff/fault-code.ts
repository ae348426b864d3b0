import type { Fault } from "@stagelab/faults";
import { excerpt, sourceOf } from "./excerpts.js";

/** `// @show PATH: NAME, NAME` */
const SHOW = /^\/\/ @show ([^:\n]*):? ?(.*)/gm;

/** The paths of a fault's buggy.ts and fixed.ts. */
export const sidesOf = ({ id }: Fault): string[] => [
  `faults/src/${id}/buggy.ts`,
  `faults/src/${id}/fixed.ts`,
];

export const regionsShownBy = (side: string): { path: string; names: string[] }[] =>
  Array.from(sourceOf(side).matchAll(SHOW), ([, path = "", names]) => ({
    path,
    names: names ? names.split(", ") : [],
  }));

/**
 * A side is shown whole, unless it only plugs in code from elsewhere. Then it has `@show` lines, and the regions that
 * they name are shown in place of the rest of it. With `full`, all of these files are whole.
 */
export function sideCode(side: string, full: boolean): string[] {
  const shown = regionsShownBy(side);
  if (full) return [...new Set([side, ...shown.map(({ path }) => path)])].map((path) => excerpt(path));
  const [opening = ""] = excerpt(side).split("\n// @show ");
  const excerpts = [opening, ...shown.map(({ path, names }) => excerpt(path, names))];
  // The opening and the first region are one excerpt, so that they stand level with a side that is shown whole.
  return [excerpts.slice(0, 2).join("\n\n"), ...excerpts.slice(2)];
}
