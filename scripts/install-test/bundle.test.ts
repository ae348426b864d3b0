import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, test } from "vitest";
import { ROOT, readManifest, tarballName } from "../workspace.js";
import { testInstalledCli } from "./installed-cli.js";
import { expectWholeReadme, installInEmptyProject, run, scratchFolder } from "./project.js";

// An install from git packs the root too, but sees only what is committed. GIT_URL=git+file://... tries that.
describe("stagelab from the root bundle", () => {
  const { GIT_URL } = process.env;
  const folder = scratchFolder();
  const project = scratchFolder();
  beforeAll(async () => {
    if (!GIT_URL) await run(ROOT, "npm", ["pack", "--pack-destination", folder]);
    await installInEmptyProject(
      project,
      GIT_URL ? [GIT_URL] : readdirSync(folder).map((file) => join(folder, file)),
    );
  });
  test.skipIf(GIT_URL)("has what its README points at", () =>
    expectWholeReadme(join(folder, tarballName(readManifest("."))), "."),
  );
  testInstalledCli(project);
});
