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

/** The same policies, made visible to `fingerprint`. */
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

/** A hash of all that can be reached from `root`, but for the `constants`. */
export function fingerprint(root: object, constants: readonly object[]): string {
  const seen = new Map<object, number>(constants.map((constant, index) => [constant, index]));
  let text = "";
  const visit = (value: unknown): void => {
    if (typeof value === "function") return;
    if (typeof value !== "object" || value === null) {
      text += `${value},`;
      return;
    }
    const known = seen.get(value);
    if (known !== undefined) {
      text += `@${known}`;
      return;
    }
    seen.set(value, seen.size);
    text += "[";
    const trace = callsTo.get(value);
    if (trace) text += trace.calls;
    else if (ArrayBuffer.isView(value)) text += value;
    else if (value instanceof Map) {
      for (const [key, item] of value) {
        visit(key);
        visit(item);
      }
    } else for (const item of value instanceof Set ? value : Object.values(value)) visit(item);
    text += "]";
  };
  visit(root);
  return hash("sha1", text, "base64");
}
