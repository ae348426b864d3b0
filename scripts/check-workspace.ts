import { readFileSync } from "node:fs";
import { join } from "node:path";
import { importProblems } from "./import-direction.js";
import { rootManifestProblems } from "./root-bundle.js";
import { publicPackages, ROOT, readManifest, sourceFiles, workspacePackages } from "./workspace.js";

const sources = workspacePackages().flatMap(({ folder, manifest }) =>
  sourceFiles(folder).map((path) => ({
    packageName: manifest.name,
    packageFolder: folder,
    path,
    text: readFileSync(join(ROOT, path), "utf8"),
  })),
);
const problems = [
  ...sources.flatMap(importProblems),
  ...rootManifestProblems(readManifest("."), publicPackages()),
];
for (const problem of problems) console.error(problem);
console.error(
  `Checked the root manifest and the imports of ${sources.length} files. Problems: ${problems.length}.`,
);
process.exitCode = problems.length > 0 ? 1 : 0;
