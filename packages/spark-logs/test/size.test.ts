import { expect, test } from "vitest";
import { WrittenLog } from "./written-log.js";

test.each([0, 1])("a thousand stages may declare 20 million tasks each, in attempt %i", async (number) => {
  const log = new WrittenLog();
  for (let job = 0; job < 1000; job++) {
    log.startJob(job, [20_000_000]);
    log.event("StageSubmitted", {
      "Stage Info": {
        "Stage ID": job,
        "Stage Attempt ID": number,
        "Number of Tasks": 20_000_000,
        "Submission Time": log.now,
      },
    });
  }
  expect((await log.diagnose("events")).summary).toContain("0 of 20,000,000 tasks done");
});

test.each(["events", "driver"])(
  "old jobs of a long %s log are still counted, and its failures kept",
  async (source) => {
    const log = new WrittenLog();
    log.startJob(0, [1]);
    const attempt = log.submit(0);
    const reason = "Job aborted due to stage failure: Task not serializable";
    log.endStage(attempt, reason);
    log.endJob(0, reason);
    for (let job = 1; job <= 2500; job++) {
      log.startJob(job, [1]);
      log.runStage(job, "1");
      log.endJob(job);
    }
    const diagnosis = await log.diagnose(source);
    expect(diagnosis).toMatchObject({
      summary: expect.stringContaining("2,500 later jobs succeeded"),
      missing: [],
    });
    expect(diagnosis.activity().jobs).toBe(2501);
  },
);
