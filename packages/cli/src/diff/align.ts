import type { CodeLine } from "@stagelab/report";
import { diffArrays } from "diff";

type CodeRow = readonly [CodeLine | undefined, CodeLine | undefined];
type Pair<Item> = [Item | undefined, Item | undefined];

/** Sets level what both lists have. What lies between is paired in order. */
function paired<Item>(
  first: readonly Item[],
  second: readonly Item[],
  same: (a: Item, b: Item) => boolean,
): Pair<Item>[] {
  const pairs: Pair<Item>[] = [];
  let [left, right] = [0, 0];
  for (const { value, added, removed } of diffArrays([...first], [...second], { comparator: same })) {
    if (!added && !removed) left = right = pairs.length;
    const put = (row: number, side: 0 | 1, item: Item): void => {
      pairs[row] ??= [undefined, undefined];
      pairs[row][side] = item;
    };
    for (const item of value) {
      if (!added) put(left++, 0, item);
      if (!removed) put(right++, 1, item);
    }
  }
  return pairs;
}

const equal = (a: string, b: string): boolean => a === b;
/** A lone brace or a blank line that both have is no reason to hold one side back for the other. */
const equalWords = (a: string, b: string): boolean => a === b && /\w/.test(a);

function rowsOf([first, second]: Pair<string>): CodeRow[] {
  const lines = paired(
    first?.split("\n") ?? [],
    second?.split("\n") ?? [],
    first === second ? equal : equalWords,
  );
  return lines.map(([left, right]) => {
    const line = (text: string | undefined): CodeLine | undefined =>
      text === undefined ? undefined : { text, changed: left !== right && text !== "" };
    return [line(left), line(right)];
  });
}

/** Two variants' code, excerpt against excerpt and line against line. */
export function aligned([first = [], second = []]: readonly (readonly string[])[]): CodeRow[] {
  const blank = { text: "", changed: false };
  return paired(first, second, equal)
    .flatMap((pieces): CodeRow[] => [[blank, blank], ...rowsOf(pieces)])
    .slice(1);
}
