import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** This package is never bundled or published, and src/ and dist/ lie equally deep in it. */
const ROOT = fileURLToPath(new URL("..", import.meta.url));

export const inPackage = (...path: string[]): string => join(ROOT, ...path);
