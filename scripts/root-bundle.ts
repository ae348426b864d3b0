// `npm install git+URL` can install only the root package, so that holds every public package in one dist/.
import semver from "semver";
import { type Manifest, sourceFiles, type WorkspacePackage } from "./workspace.js";

const isBuilt = (name: string, target: string) => target === `./dist/${name.slice(1)}.js`;

/** The source of each file that a package finds through its `imports`, by the name that it has in dist/. */
export function importedEntries(packages: readonly WorkspacePackage[]): Map<string, string> {
  const entries = new Map<string, string>();
  for (const { folder, manifest } of packages) {
    for (const [specifier, target] of Object.entries(manifest.imports ?? {})) {
      if (!isBuilt(specifier, target)) continue;
      const name = specifier.slice(1);
      const [source, other] = sourceFiles(folder).filter((file) => file.endsWith(`/${name}.ts`));
      if (source === undefined || other !== undefined || entries.has(name)) {
        throw new Error(`${folder}: ${specifier} needs a name of its own, and exactly one ${name}.ts`);
      }
      entries.set(name, source);
    }
  }
  return entries;
}

/** How the root manifest differs from what the bundled packages need. */
export function rootManifestProblems(root: Manifest, packages: readonly WorkspacePackage[]): string[] {
  const problems: string[] = [];
  const unneeded = new Set(Object.keys(root.dependencies ?? {}));
  for (const { folder, manifest } of packages) {
    for (const [name, range] of Object.entries(manifest.dependencies ?? {})) {
      unneeded.delete(name);
      if (range.startsWith("workspace:") || semver.subset(root.dependencies?.[name] ?? "*", range)) continue;
      problems.push(`dependencies must have "${name}": "${range}", as ${folder} does`);
    }
    for (const [specifier, target] of Object.entries(manifest.imports ?? {})) {
      if (isBuilt(specifier, target)) continue;
      // The root has no other packages, so it points into their folders.
      if (target.startsWith("@stagelab/")) continue;
      const path = `${folder}/${target.slice(2)}`;
      if (root.imports?.[specifier] !== `./${path}`)
        problems.push(`imports must have "${specifier}": "./${path}"`);
      if (!root.files?.includes(path)) problems.push(`files must have "${path}"`);
    }
  }
  for (const name of unneeded) problems.push(`dependencies has ${name}, which no public package needs`);
  return problems.map((problem) => `package.json: ${problem}`);
}
