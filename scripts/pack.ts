// Packs every public package into the folder given, or into tarballs/. `npm install FOLDER/*.tgz` installs them.
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { publicPackages, ROOT } from "./workspace.js";

const [given] = process.argv.slice(2);
const folder = given ? resolve(process.env.INIT_CWD ?? ".", given) : resolve(ROOT, "tarballs");
const filters = publicPackages().map(({ manifest }) => `--filter=${manifest.name}`);

execFileSync("pnpm", [...filters, "pack", "--pack-destination", folder], { cwd: ROOT });
console.log(`Packed ${filters.length} packages into ${folder}`);
