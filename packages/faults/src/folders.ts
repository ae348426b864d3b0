import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Where a fault's code, page and scenarios are. They ship with the package. */
export function faultFolder(id: string): string {
  return join(dirname(createRequire(import.meta.url).resolve("#faults/all.ts")), id);
}

/** Where a file such as `baseline/src/pipe.ts` is installed. It must be in this package or one that it depends on. */
export function sourcePath(path: string): string {
  const [name, ...inside] = path.split("/");
  // A package's entry is in its dist/ or its src/.
  return join(createRequire(import.meta.url).resolve(`#package/${name}`), "../..", ...inside);
}
