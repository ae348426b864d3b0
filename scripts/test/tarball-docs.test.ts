import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { missingTargets, tarballDocs } from "../tarball-docs.js";
import { type Manifest, publicPackages, ROOT, readManifest } from "../workspace.js";

/** The sources that the manifest's `files` take in. The install tests read the real tarballs. */
function packedSources(folder: string, { files = [] }: Manifest): string[] {
  const patterns = [...files, "README.md", "LICENSE"];
  const options = { cwd: join(ROOT, folder), encoding: "utf8" } as const;
  return execFileSync(
    "git",
    ["ls-files", "--cached", "--others", "--exclude-standard", ...patterns],
    options,
  ).split("\n");
}

test.each(publicPackages())(
  "the README of $folder points only at what its tarball has",
  ({ folder, manifest }) => {
    const docs = tarballDocs(folder);
    const files = [...packedSources(folder, manifest), ...docs.keys()];
    expect(missingTargets(docs.get("README.md") as string, folder, files)).toEqual([]);
  },
);

test("so does that of the root bundle", () => {
  const readme = readFileSync(join(ROOT, "README.md"), "utf8");
  expect(missingTargets(readme, ".", packedSources(".", readManifest(".")))).toEqual([]);
});

test("a tarball carries the page that its README links to, without that page's links to the rest", () => {
  const docs = tarballDocs("benchmarks");
  expect(docs.get("README.md")).toContain("](docs/benchmarks.md)");
  expect(readFileSync(join(ROOT, "docs/benchmarks.md"), "utf8")).toContain("](images/");
  expect(docs.get("docs/benchmarks.md")).not.toContain("](images/");
});

test("a link or a path to a missing file is found, and a web address or a user's own path is not", () => {
  const readme =
    "[a](src/) [b](gone.md#top) [c](https://spark.apache.org) `docs/cli.md` `peers/` `./my-fix.ts`";
  expect(missingTargets(readme, "benchmarks", ["src/index.ts"])).toEqual([
    "gone.md",
    "docs/cli.md",
    "peers/",
  ]);
});
