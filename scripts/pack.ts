// Packs every public package into the folder given, or into tarballs/. `npm install FOLDER/*.tgz` installs them.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { tarballDocs } from "./tarball-docs.js";
import { publicPackages, ROOT, tarballName } from "./workspace.js";

function replaceFiles(tarball: string, files: ReadonlyMap<string, string>): void {
  const cwd = mkdtempSync(join(tmpdir(), "stagelab-pack-"));
  try {
    execFileSync("tar", ["-xzf", tarball], { cwd });
    for (const [path, text] of files) {
      mkdirSync(join(cwd, "package", dirname(path)), { recursive: true });
      writeFileSync(join(cwd, "package", path), text);
    }
    execFileSync("tar", ["-czf", tarball, "package"], { cwd });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

const [given] = process.argv.slice(2);
const destination = given ? resolve(process.env.INIT_CWD ?? ".", given) : resolve(ROOT, "tarballs");
const packages = publicPackages();
const filters = packages.map(({ manifest }) => `--filter=${manifest.name}`);

execFileSync("pnpm", [...filters, "pack", "--pack-destination", destination], { cwd: ROOT });
for (const { folder, manifest } of packages)
  replaceFiles(join(destination, tarballName(manifest)), tarballDocs(folder));
console.log(`Packed ${packages.length} packages into ${destination}`);
