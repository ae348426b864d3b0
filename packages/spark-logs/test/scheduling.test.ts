import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { diagnose } from "../src/index.js";
import { fixture, textOf } from "./recorded.js";
import { diagnoseText, WrittenLog } from "./written-log.js";

const logs = JSON.parse(brotliDecompressSync(readFileSync(fixture("scheduling.json.br"))).toString());
const both = (run) => [`${run}.driver`, `${run}.events`];

function folderOf(texts) {
  const folder = mkdtempSync(join(tmpdir(), "stagelab-scheduling-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [at, text] of texts.entries()) writeFileSync(join(folder, `log-${1000 + at}`), text);
  return folder;
}

describe("a job that succeeded", () => {
  test.each([
    ...["late-result-3.5.5", "finished-branch-3.5.5", "recreated-stage-4.3.0"].flatMap(both),
    ...["checksum-straggler-4.1.2", "checksum-later-job-4.3.0", "revived-output-4.3.0"].map(
      (run) => `${run}.driver`,
    ),
    "ended-branch-4.3.0.events",
  ])("%s lost rows, and is suspect", async (name) => {
    const { verdict, findings, application } = await diagnoseText(logs[name]);
    expect([verdict, findings[0].fault]).toEqual(["suspect", name.replace(/-\d.*/, "")]);
    expect(application.suspectJobs).toEqual([findings[0].job]);
  });

  test.each(Object.keys(logs).filter((name) => name.includes("control")))(
    "%s gave the right rows",
    async (name) => {
      const { verdict, summary } = await diagnoseText(logs[name]);
      expect([verdict, summary]).toEqual(["succeeded", expect.stringContaining("ran again after")]);
    },
  );

  test("an event log has no checksums, and says so where they would decide", async () => {
    const { summary, application } = await diagnoseText(logs["checksum-later-job-4.3.0.events"]);
    expect(summary).toMatch(new RegExp(`Job ${application.doubtfulJobs} used .* may be wrong`));
    expect((await diagnoseText(logs["revived-output-control-4.3.0.events"])).summary).not.toContain("wrong");
  });

  test.each(["ended-branch-4.3.0", "checksum-later-job-4.3.0"])(
    "of both logs of %s, one is enough",
    async (run) => {
      const { applications } = await diagnose(folderOf(both(run).map((name) => logs[name])));
      expect(applications).toMatchObject([{ verdict: "suspect", suspectJobs: [expect.any(Number)] }]);
    },
  );
});

describe("a stage that waits", () => {
  test.each([
    ...both("task-cpus-wait-3.5.5").map((name) => [name, "larger-executor", /2 cores.*largest has 1/]),
    ...both("profile-unmatched-4.1.2").map((name) => [name, "profile", /8\d s for .*profile 1/]),
    ...both("fair-starved-3.5.5").map((name) => [name, "free-core", /job 2 .*a core: .* 2 tasks of job 1/]),
  ])("%s waits for a %s", async (name, waitsFor, words) => {
    const { findings, summary } = await diagnoseText(logs[name]);
    expect(findings).toMatchObject([{ kind: "waiting-stage", waitsFor }]);
    expect(summary).toMatch(words);
  });

  test("a barrier stage waits for all its slots at once", async () => {
    const log = new WrittenLog();
    log.startJob(0, [1]);
    log.launch(log.submit(0), 0, "1");
    log.startJob(1, [2], {
      "RDD Info": [
        { "RDD ID": 2, Name: '}],"Parent IDs":' },
        { "RDD ID": 1, Barrier: true },
      ],
      "Parent IDs": [],
    });
    log.submit(1);
    const { findings } = await log.diagnose("events", { now: new Date(log.now + 30_000) });
    expect(findings).toMatchObject([{ waitsFor: "barrier-slots", job: 1, waitedSeconds: 30 }]);
  });

  test("a busy executor does not hide an idle one", async () => {
    const log = new WrittenLog({ cores: 4 });
    log.startJob(0, [3]);
    const busy = log.submit(0);
    for (const index of [0, 1, 2]) log.launch(busy, index, "1");
    log.startJob(1, [1]);
    log.submit(1);
    expect((await log.diagnose("driver")).summary).not.toContain("a core");
  });

  test("the task that has not reached the barrier is named", async () => {
    expect((await diagnoseText(logs["barrier-never-4.1.2.driver"])).summary).toContain(
      "task 1 had not reached",
    );
  });

  test.each(both("barrier-partial-4.1.2"))("%s is a hang", async (name) => {
    const { verdict, findings } = await diagnoseText(logs[name]);
    expect([verdict, findings[0].fault]).toEqual(["hung", "barrier-partial"]);
  });
});

describe("a folder", () => {
  const whole = textOf("recovers-2.4.6.events");
  const asAttempt = (number) => whole.replace('"App ID"', `"App Attempt ID":"${number}","App ID"`);

  test("a log and an earlier copy are one application, in either order, and two attempts are two", async () => {
    const [early, other] = [textOf("recovers-2.4.6.live"), textOf("skipped-2.4.1.events")];
    for (const texts of [
      [whole, other, early],
      [early, other, whole],
      [asAttempt(1), asAttempt(2)],
    ]) {
      const { verdict, applications } = await diagnose(folderOf(texts));
      expect([verdict, applications.length]).toEqual(["succeeded", 2]);
    }
  });

  test("logs that threads read give what each gives alone", async () => {
    const last = [textOf("hang-2.4.1.events"), logs["late-result-3.5.5.events"]];
    const many = Array.from({ length: 40 }, (_, at) => asAttempt(at + 1));
    const { applications, findings, replay } = await diagnose(folderOf([...many, "id,name\n", ...last]));
    const alone = await diagnoseText(last[0]);
    expect(applications.map(({ verdict }) => verdict)).toEqual([
      ...many.map(() => "succeeded"),
      "hung",
      "suspect",
    ]);
    expect([findings, replay]).toEqual([alone.findings, alone.replay]);
  });
});
