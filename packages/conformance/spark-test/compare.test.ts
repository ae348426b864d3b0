import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { faults } from "@stagelab/faults";
import { getSources, getSpark, layOver } from "@stagelab/real-spark";
import { expect, test } from "vitest";
import { inEmptyFolder } from "../../cli/test/stagelab.js";
import { sitesIn, withBug } from "../src/mutations.js";

const RELEASE = "4.2.0";
const { cwd, stagelab, shell } = inEmptyFolder();
const install = await getSpark({ spark: RELEASE });
const sources = await getSources(install);
const pathOf = (name) => `core/src/main/scala/org/apache/spark/scheduler/${name}.scala`;
const check = async (flags) => {
  const { status, stdout, stderr } = await stagelab(`check --spark ${RELEASE} ${flags} --json`);
  return { status, stderr, ...JSON.parse(stdout || "{}") };
};

/** Saves a copy of the file without the first statement of that method which names `what`. */
function without(name, method, what) {
  const text = sources.read(pathOf(name));
  const site = sitesIn(name, text).find(
    (each) =>
      each.kind === "drop" && each.method === method && text.slice(each.start, each.end).includes(what),
  );
  writeFileSync(join(cwd, `${name}.scala`), withBug(text, site));
  return `${name}.scala`;
}

test("a planted hang is a regression, from a source file and from classes, and run shows both builds", async () => {
  const file = without("TaskSetManager", "executorLost", "copiesRunning");
  const { status, regressions } = await check(`--with ${file}`);
  expect({ status, first: regressions[0] }).toMatchObject({
    status: 1,
    first: { kind: "hung", outcome: { kind: "hung" }, against: { kind: "succeeded" } },
  });
  expect(regressions[0].scenario.steps).toHaveLength(3);

  const { overlay } = await layOver(install, {
    sources: new Map([[file, readFileSync(join(cwd, file), "utf8")]]),
  });
  cpSync(overlay, join(cwd, "classes"), { recursive: true });
  const { stdout } = await stagelab(
    `run ${regressions[0].file} --variant patched --spark ${RELEASE} --with classes`,
  );
  expect(stdout).toMatch(/outcome +succeeded +succeeded\n.*4\.2\.0, changed\n.*outcome +hung/s);
  const markdown = await stagelab(`check --spark ${RELEASE} --with classes --markdown`);
  expect(markdown.stdout).toMatch(
    /^### stagelab: \d regressions?\n.*```text\nhung: .*Not judged: accumulators/s,
  );
});

test("the loss of an old fix is named, though later fixes hide its symptom", async () => {
  const { status, changed } = await check(
    `--with ${without("DAGScheduler", "handleTaskCompletion", "notifyPartitionCompletion")}`,
  );
  expect(status).toBe(1);
  expect(changed).toContainEqual({ id: "spark-23433", status: "present", against: "absent" });
});

test("a compile error has the user's file and line", async () => {
  writeFileSync(
    join(cwd, "Typo.scala"),
    "package org.apache.spark.scheduler\nclass Typo { val x: Stag = null }\n",
  );
  expect(await check("--with Typo.scala")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("\nTypo.scala:2: error: not found: type Stag"),
  });
});

test("the patches of all open faults apply with git, and cure them with no regression", async () => {
  const open = faults.filter(({ fixedIn }) => !fixedIn).map(({ id }) => id);
  const { stdout: diff } = await stagelab(`patch ${open.join(" ")} --spark ${RELEASE}`);
  writeFileSync(join(cwd, "all.diff"), diff);
  for (const [, path] of diff.matchAll(/^--- a\/(.*)/gm)) {
    mkdirSync(join(cwd, "tree", dirname(path)), { recursive: true });
    writeFileSync(join(cwd, "tree", path), sources.read(path));
  }
  execFileSync("git", ["apply", "../all.diff"], { cwd: join(cwd, "tree") });
  const { status, stdout } = shell(
    `stagelab check --spark ${RELEASE} --with - --source tree --json < all.diff`,
  );
  const { regressions, changed } = JSON.parse(stdout);
  expect({ status, regressions }).toEqual({ status: 0, regressions: [] });
  expect(changed).toEqual(open.map((id) => ({ id, status: "absent", against: "present" })));
});

test("a release that lacks the fault gets no patch", async () => {
  mkdirSync(join(cwd, "empty", dirname(pathOf("Stage"))), { recursive: true });
  expect(
    await stagelab(`patch recreated-stage --jars ${process.env.SPARK_HOME} --source empty`),
  ).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("does not have recreated-stage"),
  });
});
