import { hash } from "node:crypto";
import type { Scheduling } from "@stagelab/scheduler";

const callsTo = new WeakMap<object, { calls: string }>();

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** Whether a policy may have state that cannot be read: in a closure, a private field or a weak collection. */
function isOpaque(policy: object): boolean {
  const hides = (field: unknown): boolean =>
    typeof field === "function" || field instanceof WeakMap || field instanceof WeakSet;
  for (let type = policy.constructor; type; type = Object.getPrototypeOf(type)) {
    if (typeof type === "function" && String(type).includes(".#")) return true;
  }
  return Object.values(policy).some(hides);
}

/** Describes an argument or a result for the log of calls. An object is reduced to its primitive fields. */
const describe = (value: unknown): unknown =>
  isObject(value)
    ? Object.values(value).filter((field) => !isObject(field) && typeof field !== "function")
    : typeof value === "function" || value;

/** Logs the calls to a policy whose state cannot be read. The log is then hashed in place of that state. */
function traced(policy: object): object {
  const trace = { calls: "" };
  const proxy = new Proxy(policy, {
    get(_, name) {
      const member: unknown = Reflect.get(policy, name);
      if (typeof member !== "function") return member;
      return (...args: unknown[]): unknown => {
        const result: unknown = member.apply(policy, args);
        trace.calls += `${String(name)}(${args.map(describe)})${describe(result)}`;
        return result;
      };
    },
  });
  callsTo.set(proxy, trace);
  return proxy;
}

/** Wraps the policies, so that a `Fingerprinter` can see the state of every object that they create. */
export function traceable(scheduling: Scheduling): Scheduling {
  const wrap = (policy: unknown): unknown => {
    if (typeof policy !== "function") return policy;
    const opaqueTypes = new Map<unknown, boolean>();
    return (...args: unknown[]): unknown => {
      const made: unknown = policy(...args);
      if (!isObject(made)) return made;
      if (made.constructor === Object || !opaqueTypes.has(made.constructor))
        opaqueTypes.set(made.constructor, isOpaque(made));
      return opaqueTypes.get(made.constructor) ? traced(made) : made;
    };
  };
  const seams = Object.entries(scheduling).map(([seam, policy]) => [seam, wrap(policy)]);
  return Object.fromEntries(seams);
}

// Markers for structure and strings in the hashed cells. A small run has no real number anywhere near these.
const [OPEN, CLOSE, SEEN, WORD] = [-1e15, -2e15, -3e15, -4e15];

/** Hashes everything that can be reached from an object, except the `constants`. */
export class Fingerprinter {
  private readonly words = new Map<unknown, number>();
  private readonly seen = new Map<object, number>();
  private readonly cells = new Float64Array(2 ** 16);
  private size = 0;

  constructor(private readonly constants: readonly object[]) {}

  of(root: object): string {
    this.seen.clear();
    for (const constant of this.constants) this.seen.set(constant, this.seen.size);
    this.size = 0;
    this.visit(root);
    return hash("sha1", this.cells.subarray(0, this.size), "binary");
  }

  private write(cell: number): void {
    if (this.size === this.cells.length) throw new RangeError("the run's state has grown without bound");
    this.cells[this.size++] = cell;
  }

  private visit(value: unknown): void {
    if (typeof value === "number") this.write(value);
    else if (isObject(value)) this.visitObject(value);
    else if (typeof value !== "function") {
      if (!this.words.has(value)) this.words.set(value, this.words.size);
      this.write(WORD - (this.words.get(value) as number));
    }
  }

  private visitObject(value: object): void {
    const known = this.seen.get(value);
    if (known !== undefined) {
      this.write(SEEN);
      this.write(known);
      return;
    }
    this.seen.set(value, this.seen.size);
    this.write(OPEN);
    if (Array.isArray(value) || value instanceof Set || ArrayBuffer.isView(value)) {
      for (const item of value as Iterable<unknown>) this.visit(item);
    } else if (value instanceof Map) {
      for (const [key, item] of value) {
        this.visit(key);
        this.visit(item);
      }
    } else if (callsTo.has(value)) this.visit(callsTo.get(value)?.calls);
    else for (const item of Object.values(value)) this.visit(item);
    this.write(CLOSE);
  }
}
