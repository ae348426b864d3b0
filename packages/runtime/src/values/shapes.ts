import { hashText } from "./hash.js";

/** An object with more keys is a dictionary, whose keys are unlikely to come again. */
const MAX_KEYS = 64;
const MAX_CACHED = 50_000;
const USES_BEFORE_COMPILING = 100;

interface Source {
  next(): unknown;
}

/** Assignment would take the key `__proto__` for the prototype. */
export function setField(object: object, key: string, value: unknown): void {
  if (key !== "__proto__") (object as Record<string, unknown>)[key] = value;
  else Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
}

/** The keys of a record, in order. They are sent once for all the records that have them. */
export class Shape {
  /** Follows from the keys alone, so that equal records have equal bytes in every process. */
  readonly id: number;
  readonly keys: readonly string[];
  /** Reads one record. */
  build: (source: Source) => object;
  private uses = 0;

  constructor(readonly text: string) {
    this.id = hashText(text);
    this.keys = JSON.parse(text);
    this.build = (source) => {
      if (++this.uses === USES_BEFORE_COMPILING) this.compile();
      return this.fill({}, source);
    };
  }

  fill(record: object, source: Source): object {
    for (const key of this.keys) setField(record, key, source.next());
    return record;
  }

  /** V8 builds a literal several times as fast as it adds fields by name. The keys enter only as JSON strings. */
  private compile(): void {
    if (this.keys.includes("__proto__")) return;
    const fields = this.keys.map((key) => `${JSON.stringify(key)}: source.next()`);
    try {
      this.build = new Function("source", `return { ${fields.join(", ")} };`) as Shape["build"];
    } catch {
      // --disallow-code-generation-from-strings
    }
  }
}

/** A node of the tree of key sequences. Most objects take the same branch as the last one. */
class KeyPath {
  shape: Shape | undefined = undefined;
  private lastKey: string | undefined = undefined;
  private lastChild: KeyPath = this;
  private children: Map<string, KeyPath> | undefined = undefined;

  follow(key: string): KeyPath {
    if (key === this.lastKey) return this.lastChild;
    this.children ??= new Map();
    let child = this.children.get(key);
    if (!child) {
      child = new KeyPath();
      this.children.set(key, child);
      countCached();
    }
    this.lastKey = key;
    this.lastChild = child;
    return child;
  }
}

const shapes = new Map<string, Shape>();
let root = new KeyPath();
let cached = 0;

function countCached(): void {
  if (++cached < MAX_CACHED) return;
  shapes.clear();
  root = new KeyPath();
  cached = 0;
}

export function shapeFromText(text: string): Shape {
  let shape = shapes.get(text);
  if (!shape) {
    shape = new Shape(text);
    shapes.set(text, shape);
    countCached();
  }
  return shape;
}

export function shapeOfKeys(keys: readonly string[]): Shape | undefined {
  if (keys.length > MAX_KEYS) return undefined;
  let path = root;
  for (let index = 0; index < keys.length; index++) path = path.follow(keys[index] as string);
  path.shape ??= shapeFromText(JSON.stringify(keys));
  return path.shape;
}
