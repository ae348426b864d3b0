import { existsSync, writeFileSync } from "node:fs";
import { importedEntries } from "./root-bundle.js";
import { publicPackages, ROOT } from "./workspace.js";

process.chdir(ROOT);
// pnpm runs `prepare` on every install in a checkout, where nothing uses the bundle.
if (process.env.npm_lifecycle_event === "prepare" && existsSync("node_modules/.pnpm")) process.exit();

const { build } = await import("tsup");
const packages = publicPackages();
const entries = [...importedEntries(packages)];
const forBrowser = ([name]: [string, string]) => name.endsWith(".browser");
const shared = { config: false, silent: true, format: "esm", removeNodeProtocol: false } as const;

await build({
  ...shared,
  entry: {
    main: "packages/cli/src/main.ts",
    ...Object.fromEntries(entries.filter((each) => !forBrowser(each))),
  },
  target: "node20",
  clean: true,
  esbuildOptions(options) {
    options.alias = Object.fromEntries(
      packages.flatMap(({ folder, manifest: { name, exports = {} } }) =>
        Object.entries(exports).flatMap(([subpath, targets]) =>
          typeof targets === "string"
            ? []
            : [[name + subpath.slice(1), `./${folder}/${targets["@stagelab/source"].slice(2)}`]],
        ),
      ),
    );
  },
});
// A page's script is inlined, so it can share no chunk.
await build({
  ...shared,
  entry: Object.fromEntries(entries.filter(forBrowser)),
  platform: "browser",
  target: "es2023",
  splitting: false,
  minify: true,
});
writeFileSync("dist/stagelab.js", '#!/usr/bin/env node\nimport "./main.js";\n', { mode: 0o755 });
