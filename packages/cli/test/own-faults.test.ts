import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inEmptyFolder } from "./stagelab.js";

const { cwd, stagelab } = inEmptyFolder();

const checksAttempt =
  "endsWait: ({ stage, attempt }, registered) => registered || attempt === stage.latestAttempt";
const spark21 = `finishedPartitions: undefined, tellOtherAttempts() {},
  retireTaskSets(earlier) {
    if (earlier.some((set) => !set.isZombie)) throw new SchedulerCrash("two live task sets", "IllegalStateException", "submitTasks");
  }`;
const retry = (queuesWhen) => `fetchFailed({ stage, mapStage, exhausted }, dag) {
    if (exhausted) dag.abort(stage, exhausted);
    else if (dag.failedStages.size === 0) dag.armResubmitTimer();
    if (${queuesWhen}) for (const each of [stage, mapStage]) dag.markFailed(each);
  }`;

test.each([
  [
    "spark-19263",
    `${spark21}, endsWait: () => true`,
    `${spark21}, ${checksAttempt}`,
    /outcome +crashed: IllegalStateException +succeeded/,
  ],
  ["spark-24909", checksAttempt, "endsWait: () => true", /outcome +hung +succeeded/],
  ["spark-17644", retry("true"), retry("!exhausted"), /^buggy.ts: hung/m],
])(
  "a user can write %s outside the repository, as a buggy and a fixed module",
  async (scenario, buggy, fixed, shown) => {
    for (const [name, policies] of Object.entries({ buggy, fixed })) {
      const source = `import { SchedulerCrash } from "@stagelab/scheduler";
import { patched, withScheduling } from "@stagelab/variants";
export default withScheduling(patched, { ${policies} });`;
      writeFileSync(join(cwd, `${name}.ts`), source);
    }
    const { stdout, stderr } = await stagelab(`run ${scenario} --variant buggy.ts,fixed.ts`);
    expect(stderr).toBe("");
    expect(stdout).toMatch(shown);
    expect(stdout).not.toMatch(/^fixed.ts: (hung|crashed)/m);
  },
);
