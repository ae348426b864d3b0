import { describe, expect, test } from "vitest";
import { WrittenLog } from "./written-log.js";

describe.each(["events", "driver"])("%s log", (source) => {
  function submitting({ tasks = 200_000, seconds = 300, ...options }, launches = true) {
    const log = new WrittenLog(options);
    log.startJob(0, [tasks]);
    const attempt = log.submit(0);
    log.wait(seconds);
    log.addExecutor("late");
    if (launches) log.launch(attempt, 0, "late");
    return log.diagnose(source);
  }

  test("a slow submission is put down to SPARK-13279 only in a release that has it", async () => {
    const old = await submitting({ version: "1.6.0" });
    expect(old).toMatchObject({
      verdict: "running",
      findings: [{ kind: "slow-submission", tasks: 200_000, stalledSeconds: 300 }],
    });
    expect(old.findings[0].advice[0]).toContain("1.6.1");
    expect((await submitting({ version: "3.5.1" })).findings[0].advice.join()).not.toContain("Upgrade");
  });

  test("a driver that is still submitting is slow, not hung", async () => {
    expect(await submitting({}, false)).toMatchObject({
      verdict: "running",
      findings: [{ kind: "slow-submission", launched: 0 }],
    });
  });

  test.each([{ executors: [] }, { tasks: 100 }, { seconds: 5 }])(
    "a submission with %j is not slow",
    async (options) => {
      expect((await submitting(options)).findings).toEqual([]);
    },
  );

  test.each([
    ["2.1.3", undefined, "Upgrade to Spark 2.2.0"],
    ["3.5.1", "spark.stage.maxConsecutiveAttempts", "raise spark.stage.maxConsecutiveAttempts above 4"],
  ])(
    "a rolling restart on %s names each executor, and what to do there",
    async (version, setting, advice) => {
      const executors = ["1", "2", "3", "4", "5"];
      const log = new WrittenLog({ version, executors });
      log.startJob(0, [1, 1]);
      for (const executor of executors.slice(0, 4)) {
        log.runStage(0, executor);
        const task = log.launch(log.submit(1), 0, "5");
        log.removeExecutor(executor);
        log.fetchFail(task, executor);
      }
      log.endJob(
        0,
        "Job aborted due to stage failure: ResultStage 1 (run) has failed the maximum allowable number of times: 4.",
      );
      const { verdict, findings } = await log.diagnose(source);
      expect([verdict, findings[0].setting]).toEqual(["aborted", setting]);
      expect(findings[0].blamed.map(({ host }) => host)).toEqual(["host-1", "host-2", "host-3", "host-4"]);
      expect(findings[0].advice[0]).toContain(advice);
    },
  );

  test("a Python task's error is the exception, not the start of its traceback", async () => {
    const log = new WrittenLog();
    log.startJob(0, [2]);
    const attempt = log.submit(0);
    const traceback =
      'Traceback (most recent call last):\n  File "job.py", line 3\n    raise ValueError(row)\nValueError: bad row\n';
    log.fail(log.launch(attempt, 1, "1"), "org.apache.spark.api.python.PythonException", traceback);
    const reason =
      "Job aborted due to stage failure: Task 1 in stage 0.0 failed 1 times, most recent failure:";
    log.endStage(attempt, reason);
    log.endJob(0, reason);
    expect((await log.diagnose(source)).findings).toMatchObject([
      { firstError: "ValueError: bad row", failures: 1 },
    ]);
  });

  test("a job that ends with the task's own exception is still put down to the task", async () => {
    const log = new WrittenLog({ version: "4.0.0" });
    log.startJob(0, [2]);
    const attempt = log.submit(0);
    log.fail(log.launch(attempt, 1, "1"), "org.apache.spark.SparkArithmeticException", "[DIVIDE_BY_ZERO]");
    log.endStage(attempt, "[DIVIDE_BY_ZERO]");
    log.endJob(0, "[DIVIDE_BY_ZERO]");
    expect((await log.diagnose(source)).findings).toMatchObject([{ kind: "task-failures", partition: 1 }]);
  });

  test("a barrier stage's failure, which Spark retries, does not end the job", async () => {
    const log = new WrittenLog();
    log.startJob(0, [2]);
    log.endStage(
      log.submit(0),
      "Stage failed because barrier task ResultTask(0, 1) finished unsuccessfully.",
    );
    log.submit(0);
    expect((await log.diagnose(source)).verdict).toBe("running");
  });

  test("a job that fails for another reason is aborted, with that reason", async () => {
    const log = new WrittenLog();
    log.startJob(0, [2]);
    const reason = "Job aborted due to stage failure: Task not serializable";
    log.endStage(log.submit(0), reason);
    log.endJob(0, reason);
    expect(await log.diagnose(source)).toMatchObject({
      verdict: "aborted",
      findings: [{ kind: "job-failed", error: { kind: "not-serializable" } }],
      summary: expect.stringContaining("Task not serializable"),
    });
  });
});
