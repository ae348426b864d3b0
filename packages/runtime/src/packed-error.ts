import { inspect, types } from "node:util";
import { isSmallJson } from "./value-codec.js";

const MAX_CAUSES = 8;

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
    fields: Object.fromEntries(Object.entries(error).filter(([, value]) => isSmallJson(value))),
    cause: error.cause !== undefined && depth < MAX_CAUSES ? packError(error.cause, depth + 1) : undefined,
  };
}

export function unpackError({ name, message, stack, fields, cause }: PackedError): Error {
  const error = new Error(message, cause && { cause: unpackError(cause) });
  Object.defineProperty(error, "name", { value: name, writable: true, configurable: true });
  error.stack = stack ?? `${name}: ${message}`;
  return Object.assign(error, fields);
}
