import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The installed folder with a fault's code, page and scenarios. */
export function faultFolder(id: string): string {
  return join(dirname(createRequire(import.meta.url).resolve("#faults/all.ts")), id);
}

/** Where a file such as `baseline/src/pipe.ts` is installed. It must be in this package or one that it depends on. */
export function sourcePath(path: string): string {
  const [name, ...inside] = path.split("/");
  // A package's entry file is in dist/ or src/, so "../.." is the package's root.
  return join(createRequire(import.meta.url).resolve(`#package/${name}`), "../..", ...inside);
}
