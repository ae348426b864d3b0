import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { publicPackages, ROOT } from "../workspace.js";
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
    for (const [workload, fault] of [
      ["executor-loss", /hung/],
      ["live-executor-loss", /hung|crashed/],
    ] as const) {
      expect(results).toContainEqual(
        expect.objectContaining({ workload, variant: "baseline", outcome: expect.stringMatching(fault) }),
      );
      expect(results).toContainEqual(
        expect.objectContaining({ workload, variant: "patched", outcome: "finished" }),
      );
    }
    expect(results).toContainEqual(
      expect.objectContaining({ workload: "random-output", variant: "fix-rollback", outcome: "finished" }),
    );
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

  test("diff shows a fault's story, its code as it was written, and its scenarios", async () => {
    const { seams, scenarios } = await stagelab(["diff", "spark-25250", "--html", "diff.html"], 0);
    const { code } = seams.find(({ seam }: { seam: string }) => seam === "finishedPartitions");
    expect(code).toEqual([
      expect.stringContaining("class EverFinished implements FinishedPartitions"),
      expect.stringContaining("has(partition: number): boolean"),
    ]);
    expect(scenarios).toContainEqual(expect.objectContaining({ name: "incident-minimal" }));
    expect(page("diff.html")).toContain('class="hang"');
  });

  test("diff finds the source of every package that a variant has code from", async () => {
    const shown = JSON.stringify((await stagelab(["diff", "baseline", "patched"], 0)).seams);
    const fixes = publicPackages().filter(({ folder }) => folder.includes("/fix-"));
    for (const { folder } of fixes) expect(shown).toContain(`// ${basename(folder)}/src/`);
    const { seams } = await stagelab(["diff", "baseline", "spark-2.4.1"], 0);
    expect(seams.map(({ seam }: { seam: string }) => seam)).toEqual([
      "pendingList",
      "stageAttempts",
      "rollback",
      "pipe",
    ]);
  });

  test("diff of a user's variant", async () => {
    const { seams } = await stagelab(["diff", "baseline", "variant.ts"], 0);
    expect(seams).toMatchObject([{ seam: "pendingList" }]);
  });

  test("list faults", async () => {
    expect(await stagelab(["list", "faults"], 0)).toContainEqual(
      expect.objectContaining({ id: "finished-branch", symptom: "wrong-result" }),
    );
  });

  // Every release of Spark has one fault or another, and so gives the status 1.
  test.runIf(process.env.SPARK_HOME)("check, on the Spark in SPARK_HOME", async () => {
    const { faults } = await stagelab(["check"], 1);
    expect(faults).toContainEqual(expect.objectContaining({ status: "present" }));
  });

  test.runIf(process.env.SPARK_HOME)("check, on a release from Maven", async () => {
    const { sparkVersion, faults } = await stagelab(["check", "--spark", "4.3.0"], 1);
    expect(sparkVersion).toBe("4.3.0");
    expect(faults).toContainEqual(expect.objectContaining({ id: "recreated-stage", status: "present" }));
  });

  test.runIf(process.env.SPARK_HOME)("patch", async () => {
    const bin = join(project, "node_modules/.bin/stagelab");
    const diff = await run(project, bin, ["patch", "recreated-stage", "--spark", "4.2.0"]);
    expect(diff).toMatch(/^\+\+\+ b\/core\/.*\/DAGScheduler\.scala.*^@@ /ms);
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
