/** Up to here a scan of the objects seen beats a Set. */
const MAX_SCANNED = 16;
/** A Set holds no more than this. */
const MAX_IN_SET = 2 ** 24;

/** Some objects in the order met. Few are met twice, so their places are worked out only when one is. */
class Met {
  readonly objects = new Set<object>();
  private readonly places = new Map<object, number>();
  /** A Set's iterator goes on to the items that were added after it was made. */
  private readonly unplaced = this.objects.values();

  placeOf(object: object): number {
    const { places, unplaced } = this;
    while (!places.has(object)) places.set(unplaced.next().value as object, places.size);
    return places.get(object) as number;
  }
}

/** Numbers the objects of one value in the order met, so that a second reference to one can be written as its number. */
export class ObjectNumbers {
  private count = 0;
  private readonly first: object[] = [];
  private later: Met[] | undefined = undefined;

  clear(): void {
    this.count = 0;
    this.later = undefined;
  }

  /** Returns -1 for an object that is new, and remembers it. */
  numberOf(object: object): number {
    const { count, first } = this;
    for (let index = Math.min(count, MAX_SCANNED) - 1; index >= 0; index--)
      if (first[index] === object) return index;
    if (count >= MAX_SCANNED) return this.laterNumberOf(object);
    first[this.count++] = object;
    return -1;
  }

  private laterNumberOf(object: object): number {
    this.later ??= [new Met()];
    const { later } = this;
    for (let index = 0; ; index++) {
      if (index === later.length) later.push(new Met());
      const met = later[index] as Met;
      const { size } = met.objects;
      if (size < MAX_IN_SET && met.objects.add(object).size > size) return -1;
      if (met.objects.has(object)) return MAX_SCANNED + index * MAX_IN_SET + met.placeOf(object);
    }
  }
}
