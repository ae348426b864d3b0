import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect } from "vitest";
import { missingTargets } from "../tarball-docs.js";

// pnpm points NODE_PATH at the checkout's modules, where a missing dependency would be found.
const { NODE_PATH: _, ...env } = process.env;

/** Returns stdout. Any other exit status than `expected` fails the test. */
export async function run(
  cwd: string,
  command: string,
  args: readonly string[],
  expected = 0,
): Promise<string> {
  const { status, stdout, stderr } = await new Promise<{ status: unknown; stdout: string; stderr: string }>(
    (resolve) =>
      execFile(command, args, { cwd, env, maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
        resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
      ),
  );
  expect(status, `${command} ${args.join(" ")}\n${stdout}${stderr}`).toBe(expected);
  return stdout;
}

/** A folder outside the checkout, removed after the enclosing suite. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "stagelab install "));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

export async function installInEmptyProject(folder: string, packages: readonly string[]): Promise<void> {
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await run(folder, "npm", ["install", "--no-audit", "--no-fund", ...packages]);
}

/** `folder` is the package's in the repository. */
export async function expectWholeReadme(tarball: string, folder: string): Promise<void> {
  const readme = await run(tmpdir(), "tar", ["-xOzf", tarball, "package/README.md"]);
  const listing = await run(tmpdir(), "tar", ["-tzf", tarball]);
  expect(missingTargets(readme, folder, listing.replaceAll(/^package\//gm, "").split("\n"))).toEqual([]);
}
