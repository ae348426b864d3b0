import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Where a fault's code, page and scenarios are. They ship with the package. */
export function faultFolder(id: string): string {
  return join(dirname(createRequire(import.meta.url).resolve("#faults/all.ts")), id);
}
