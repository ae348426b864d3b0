import { hash } from "node:crypto";
import type { Scheduling } from "@stagelab/scheduler";

const QUERIES: readonly PropertyKey[] = ["has", "isIdle"];
const callsTo = new WeakMap<object, { calls: string }>();

/** A policy may keep its state where no one can read it, so the calls that it has had stand for that state. */
function traced<Policy extends object>(policy: Policy): Policy {
  const trace = { calls: "" };
  const proxy = new Proxy(policy, {
    get(_, name) {
      const member: unknown = Reflect.get(policy, name);
      if (typeof member !== "function") return member;
      return (...args: unknown[]): unknown => {
        const result: unknown = member.apply(policy, args);
        if (!QUERIES.includes(name))
          trace.calls += `${String(name)}(${args.filter((arg) => typeof arg !== "function")})${result}`;
        return result;
      };
    },
  });
  callsTo.set(proxy, trace);
  return proxy;
}

/** The same policies, made visible to a `Fingerprinter`. */
export function traceable(policy: Scheduling): Scheduling {
  const { pendingList, taskCopies, stageAttempts, finishedPartitions } = policy;
  return {
    ...policy,
    pendingList: (...args) => traced(pendingList(...args)),
    taskCopies: (tasks) => traced(taskCopies(tasks)),
    stageAttempts: (settings) => traced(stageAttempts(settings)),
    finishedPartitions: finishedPartitions && ((partitions) => traced(finishedPartitions(partitions))),
  };
}

// What is written in place of a value that is not a number. No number in a small run is this low.
const [OPEN, CLOSE, SEEN, WORD] = [-10, -11, -12, -13];

/** Hashes all that can be reached from an object, but for the `constants`. */
export class Fingerprinter {
  private readonly words = new Map<unknown, number>();
  private readonly seen = new Map<object, number>();
  private readonly cells = new Int32Array(2 ** 16);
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
    else if (typeof value === "object" && value !== null) this.visitObject(value);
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
