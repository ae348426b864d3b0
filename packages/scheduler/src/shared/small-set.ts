/** An ordered set that is a cheap, immutable array while it is small. Most stages have one child and one job. */
export type SmallSet<Item> = readonly Item[] | Set<Item>;

const MAX_ARRAY = 8;

export const EMPTY: readonly never[] = [];

/** Returns the set with `item` added. `item` must not be in it already. */
export function adding<Item>(set: SmallSet<Item>, item: Item): SmallSet<Item> {
  if (set instanceof Set) return set.add(item);
  if (set.length === 0) return [item];
  return set.length < MAX_ARRAY ? set.toSpliced(set.length, 0, item) : new Set(set).add(item);
}

/** Returns the set without `item`, which must be in it. An emptied set is always the constant `EMPTY`. */
export function removing<Item>(set: SmallSet<Item>, item: Item): SmallSet<Item> {
  if (set instanceof Set) return set.delete(item) && set.size === 0 ? EMPTY : set;
  return set.length === 1 ? EMPTY : set.toSpliced(set.indexOf(item), 1);
}
