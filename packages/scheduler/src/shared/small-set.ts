/** An ordered set that costs little while it is small, as most of a stage's are. An array is never changed. */
export type SmallSet<Item> = readonly Item[] | Set<Item>;

const MAX_ARRAY = 8;

export const EMPTY: readonly never[] = [];

/** `item` must not be in it. */
export function adding<Item>(set: SmallSet<Item>, item: Item): SmallSet<Item> {
  if (set instanceof Set) return set.add(item);
  if (set.length === 0) return [item];
  return set.length < MAX_ARRAY ? set.toSpliced(set.length, 0, item) : new Set(set).add(item);
}

/** `item` must be in it. Gives `EMPTY` if that was the last. */
export function removing<Item>(set: SmallSet<Item>, item: Item): SmallSet<Item> {
  if (set instanceof Set) return set.delete(item) && set.size === 0 ? EMPTY : set;
  return set.length === 1 ? EMPTY : set.toSpliced(set.indexOf(item), 1);
}
