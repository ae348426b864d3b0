import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

export interface Manifest {
  readonly name: string;
  readonly version?: string;
  readonly private?: boolean;
  readonly files?: readonly string[];
  readonly exports?: Readonly<Record<string, string | { readonly "@stagelab/source": string }>>;
  readonly imports?: Readonly<Record<string, string>>;
  readonly dependencies?: Readonly<Record<string, string>>;
}

export interface WorkspacePackage {
  /** From the root, with forward slashes. */
  readonly folder: string;
  readonly manifest: Manifest;
}

export const ROOT = resolve(import.meta.dirname, "..");

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(ROOT, folder, "package.json"), "utf8"));
}

/** Found without pnpm, which a machine that installs from git need not have. */
export function workspacePackages(): WorkspacePackage[] {
  const folders = readdirSync(join(ROOT, "packages")).map((name) => `packages/${name}`);
  return [...folders, "benchmarks", "benchmarks/peers"]
    .filter((folder) => existsSync(join(ROOT, folder, "package.json")))
    .map((folder) => ({ folder, manifest: readManifest(folder) }));
}

export function publicPackages(): WorkspacePackage[] {
  return workspacePackages().filter(({ manifest }) => !manifest.private);
}

export const tarballName = ({ name, version }: Manifest): string =>
  `${name.replace("@", "").replace("/", "-")}-${version}.tgz`;

/** A package's TypeScript, without its tests, as paths from the root. */
export function sourceFiles(folder: string): string[] {
  return [`${folder}/src`, `${folder}/client`]
    .filter((sources) => existsSync(join(ROOT, sources)))
    .flatMap((sources) =>
      readdirSync(join(ROOT, sources), { recursive: true, encoding: "utf8" })
        .filter((file) => file.endsWith(".ts"))
        .map((file) => `${sources}/${file.replaceAll("\\", "/")}`),
    );
}
