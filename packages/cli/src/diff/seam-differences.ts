import { changedSeams, policyOf, type Seam } from "@stagelab/faults";
import { counted, type Variant } from "@stagelab/scheduler";
import { type Piece, PolicyReader } from "./policy-code.js";

export interface SeamDifference {
  readonly seam: Seam;
  /** The pieces of each variant's policy. */
  readonly code: readonly [readonly string[], readonly string[]];
}

/** What only one side has, then what of the rest it names. A policy may be built on many that both sides share. */
function essentials(first: readonly Piece[], second: readonly Piece[]): SeamDifference["code"] {
  const textsOf = (pieces: readonly Piece[]): string[] => [...new Set(pieces.map(({ text }) => text))];
  const shared = new Set(textsOf(first).filter((text) => second.some((piece) => piece.text === text)));
  const own = (pieces: readonly Piece[]): Piece[] => pieces.filter(({ text }) => !shared.has(text));
  const differing = own([...first, ...second]);
  // The same code in another order.
  if (differing.length === 0) return [textsOf(first), textsOf(second)];
  const common = [...shared].filter((text) => differing.some(({ uses }) => uses.includes(text)));
  const rest = shared.size - common.length;
  if (rest > 0) common.push(`// and ${counted(rest, "more definition")} that both have`);
  const side = (pieces: readonly Piece[]): string[] =>
    own(pieces).length > 0 ? [...textsOf(own(pieces)), ...common] : ["// Only what both have", ...common];
  return [side(first), side(second)];
}

export function seamDifferences(first: Variant, second: Variant): SeamDifference[] {
  const reader = new PolicyReader();
  try {
    const seams = new Set([...changedSeams(second, first), ...changedSeams(first, second)]);
    return [...seams].flatMap((seam) => {
      const [a, b] = [reader.read(seam, policyOf(first, seam)), reader.read(seam, policyOf(second, seam))];
      // A patch makes its policy anew for each variant, so two that are not one object may yet be the same.
      return a.identity === b.identity ? [] : [{ seam, code: essentials(a.pieces, b.pieces) }];
    });
  } finally {
    reader.close();
  }
}
