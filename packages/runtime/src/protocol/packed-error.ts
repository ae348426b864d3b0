import { inspect, types } from "node:util";

const MAX_CAUSES = 8;
const MAX_FIELD_NODES = 64;
const MAX_FIELD_TEXT = 4096;

/** Returns what is left of the budget, or less than 0 for a value that is too large or that JSON cannot hold. */
function spend(value: unknown, budget: number): number {
  if (budget <= 0) return -1;
  if (typeof value === "string") return value.length <= MAX_FIELD_TEXT ? budget - 1 : -1;
  if (typeof value === "boolean" || value === null || Number.isFinite(value)) return budget - 1;
  if (typeof value !== "object") return -1;
  const prototype = Object.getPrototypeOf(value);
  if (prototype !== Object.prototype && prototype !== Array.prototype) return -1;
  return Object.values(value).reduce((left: number, item) => spend(item, left), budget - 1);
}

/** An error on its way to the driver. A structured clone would drop its name and its fields, such as `code`. */
export interface PackedError {
  readonly name: string;
  readonly message: string;
  readonly stack: string | undefined;
  readonly fields: Record<string, unknown>;
  readonly cause: PackedError | undefined;
}

export function packError(error: unknown, depth = 0): PackedError {
  if (!(error instanceof Error || types.isNativeError(error))) {
    const message = typeof error === "string" ? error : inspect(error);
    return { name: "Error", message, stack: undefined, fields: {}, cause: undefined };
  }
  return {
    name: String(error.name),
    message: String(error.message),
    stack: error.stack,
    fields: Object.fromEntries(
      Object.entries(error).filter(([, value]) => spend(value, MAX_FIELD_NODES) >= 0),
    ),
    cause: error.cause !== undefined && depth < MAX_CAUSES ? packError(error.cause, depth + 1) : undefined,
  };
}

export function unpackError({ name, message, stack, fields, cause }: PackedError): Error {
  const error = new Error(message, cause && { cause: unpackError(cause) });
  Object.defineProperty(error, "name", { value: name, writable: true, configurable: true });
  error.stack = stack ?? `${name}: ${message}`;
  return Object.assign(error, fields);
}
