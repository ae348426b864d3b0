import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { ROOT } from "../workspace.js";
import { run } from "./project.js";

const HUNG_LOG = join(ROOT, "packages/spark-logs/test/fixtures/hang-2.4.1.events.gz");
const USER_VARIANT = `
import { baseline, fixPendingTasks, type Variant } from "@stagelab/variants";

const stillHangs: Variant = fixPendingTasks(baseline);
export default stillHangs;
`;

/** Tries each command of the `stagelab` that is installed in a project. */
export function testInstalledCli(project: string): void {
  const stagelab = async (args: readonly string[], status: number) =>
    JSON.parse(await run(project, join(project, "node_modules/.bin/stagelab"), [...args, "--json"], status));
  const page = (name: string) => readFileSync(join(project, name), "utf8");

  beforeAll(() => writeFileSync(join(project, "variant.ts"), USER_VARIANT));

  test("bench --quick", async () => {
    const { results } = await stagelab(["bench", "--quick"], 0);
    for (const workload of ["executor-loss", "live-executor-loss"]) {
      expect(results).toContainEqual(
        expect.objectContaining({ workload, variant: "baseline", outcome: "hung" }),
      );
      expect(results).toContainEqual(
        expect.objectContaining({ workload, variant: "patched", outcome: "finished" }),
      );
    }
    expect(page("stagelab-report.html")).toContain('class="hang"');
  });

  test("run", async () => {
    const { outcome } = await stagelab(
      ["run", "incident-1000", "--variant", "variant.ts", "--html", "run.html"],
      0,
    );
    expect(outcome.kind).toBe("hung");
    expect(page("run.html")).toContain('class="hang"');
  });

  test("explore, in two processes", async () => {
    const { findings } = await stagelab(
      ["explore", "--variant", "variant.ts", "--runs", "2000", "--seed", "1", "--jobs", "2"],
      1,
    );
    expect(findings).toContainEqual(expect.objectContaining({ kind: "hung" }));
  });

  test("diagnose", async () => {
    const { verdict } = await stagelab(["diagnose", HUNG_LOG, "--html", "diagnose.html"], 1);
    expect(verdict).toBe("hung");
    expect(page("diagnose.html")).toContain('class="hang"');
  });
}
