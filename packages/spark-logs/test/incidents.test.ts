import { describe, expect, test } from "vitest";
import { incidentLog } from "./recorded.js";
import { diagnoseText } from "./written-log.js";

const both = (run, ...rest) => ["events", "driver"].map((source) => [`${run}.${source}`, ...rest]);
const diagnosed = (name, options) => diagnoseText(incidentLog(name), options);
const having = (text) => expect.stringContaining(text);

describe("an application that died", () => {
  test.each([
    ...both("exit-137-3.5.5", "task-failures", "sigkill", "code 137"),
    ...both("heap-3.5.5", "task-failures", "heap", "Java heap space"),
    ...both("worker-killed-4.1.2", "task-failures", "python-worker", "exited unexpectedly"),
    ...both("disk-full-3.5.5", "task-failures", "disk-full", "No space left on device (etl.py:46)"),
    ...both("excluded-3.5.5", "job-failed", "disk-full", "No space left"),
    ...both("corrupt-file-3.5.5", "task-failures", "bad-input", "part-zzz.parquet"),
    ...both("bad-json-3.5.5", "task-failures", "bad-input", "oops"),
    ...both("ansi-cast-4.1.2", "task-failures", "bad-value", "'x0'"),
    ...both("python-error-4.1.2", "task-failures", "user-code", "KeyError: 'customer_id' (jobs.py:32)"),
    ...both("chained-warn-3.5.5", "task-failures", "user-code", "'n/a' (etl.py:30)"),
    ...both("java-task-2.4.6", "task-failures", "user-code", '"n/a" (Report.java:12)'),
    ...both("missing-module-4.1.2", "task-failures", "missing-code", "geohash"),
    ...both("max-result-size-4.1.2", "job-failed", "result-size", "maxResultSize"),
    ...both("result-size-4.1.2", "job-failed", "result-size", "maxResultSize"),
    ...both("not-serializable-3.5.5", "job-failed", "not-serializable", "java.lang.Object"),
    ...both("spot-fetch-3.5.5", "stage-attempts-exhausted", "fetch-failure", "code 137"),
    ...both("barrier-error-4.1.2", "stage-attempts-exhausted", "user-code", "a bug in the user's code"),
    ...both("streaming-dies-4.1.2", "stream-failed", "user-code", "connection refused (jobs.py:115)"),
    ...both("stream-task-3.5.5", "task-failures", "unknown", "late row"),
    ...both("crash-loop-killed-3.5.5", "failing-task", "sigkill", "task 2 had failed 3 times"),
    ...both("barrier-slots-3.5.5", "barrier-slots", undefined, "slots"),
    ["broadcast-timeout-3.5.5.events", "query-failed", "broadcast-timeout", "in 5 secs"],
    ["broadcast-timeout-3.5.5.driver", "driver-error", "broadcast-timeout", "in 5 secs"],
    ["bad-column-4.1.2.events", "query-failed", "invalid-query", "`price`"],
    ["bad-column-4.1.2.driver", "driver-error", "invalid-query", "(etl.py:55)"],
    ["path-exists-4.1.2.events", "query-failed", "invalid-query", "PATH_ALREADY_EXISTS"],
    ["driver-error-3.5.5.driver", "driver-error", "missing-file", "PATH_NOT_FOUND"],
    ["finally-stop-3.5.5.driver", "driver-error", "user-code", "KeyError: 'region' (etl.py:59)"],
    ["java-closure-3.1.3.driver", "driver-error", "not-serializable", "(Report.java:27)"],
    ["java-driver-heap-3.3.2.driver", "driver-error", "heap", "(Report.java:31)"],
    ["no-python-4.1.2.driver", "task-failures", "python-setup", "python3.99"],
    ["driver-oom-3.5.5.events", "unfinished-query", undefined, "query 0 (collect at /app/jobs.py:48)"],
    ["driver-oom-3.5.5.driver", "driver-memory", undefined, "out of memory"],
    ["py4j-import-error.excerpt", "task-failures", "missing-code", "widgets (job.py:4)"],
    ["barrier-traceback.excerpt", "job-failed", "missing-code", "widgets"],
    ["wrapped-write-failure.excerpt", "task-failures", "missing-file", "FileNotFoundException"],
    ["nested-fetch-abort.excerpt", "stage-attempts-exhausted", "fetch-failure", "stage 12"],
    ["tail-executor-lost.excerpt", "task-failures", "executor-lost", "disassociated"],
    ["k8s-oom-killed.excerpt", "task-failures", "container-memory", "OOMKilled"],
    ["one-line-result-size.excerpt", "job-failed", "result-size", "maxResultSize"],
  ])("%s: one finding, %s with %s", async (name, kind, cause, words) => {
    const { verdict, summary, findings } = await diagnosed(name);
    expect([verdict, summary]).toEqual(["aborted", having(words)]);
    expect(findings.map((finding) => [finding.kind, finding.error?.kind])).toEqual([[kind, cause]]);
  });

  test.each(both("caught-then-fatal-3.5.5"))("%s leads with the failure that ended it", async (name) => {
    expect((await diagnosed(name)).findings).toMatchObject([
      { job: 4, handled: false },
      { job: 0, handled: true },
    ]);
  });

  test.each(both("caught-failure-3.5.5"))("%s says that it carried on", async (name) => {
    expect((await diagnosed(name)).summary).toContain("carried on, and 5 later jobs succeeded");
  });

  test.each([
    ["exit-137-3.5.5.events", "spark.executor.memory (now 512m)"],
    ["exit-137-3.5.5.driver", "spark.executor.memory (now 512m)"],
    ["heap-3.5.5.events", "spark.driver.memory (now 600m)"],
    ["result-size-4.1.2.events", "spark.driver.maxResultSize (now 1m)"],
  ])("advice for %s quotes %s", async (name, setting) => {
    expect((await diagnosed(name)).findings[0].advice.join()).toContain(setting);
  });

  test("a signal is told from the application's own stop()", async () => {
    const log = incidentLog("busy-sigterm-4.1.2.driver");
    expect(await diagnoseText(log)).toMatchObject({
      verdict: "aborted",
      summary: having("a signal"),
      findings: [],
    });
    expect((await diagnoseText(log.replace(/.*from shutdown hook\n/, ""))).summary).toContain("own stop()");
  });

  test.each(both("spot-fetch-3.5.5"))(
    "%s lists its losses by reason, without those at shutdown",
    async (name) => {
      expect((await diagnosed(name)).executorLosses).toEqual([
        {
          reason: "Command exited with code 137",
          executors: expect.any(Array),
          cause: expect.stringContaining("SIGKILL"),
        },
      ]);
    },
  );
});

describe("an application that was stuck", () => {
  test.each([
    ...both("stuck-199-4.1.2", "aborted", {
      kind: "slow-task",
      partition: 17,
      executor: "driver",
      host: "localhost",
    }),
    ...both("two-blocked-3.5.5", "aborted", {
      partition: 5,
      evidence: expect.arrayContaining(["Also slow: task 11."]),
    }),
    ["skew-3.5.5.events", "succeeded", { partition: 5, cause: having("Skew") }],
    ["skew-3.5.5.driver", "succeeded", { partition: 5, cause: having("no metrics") }],
    ["slow-task-3.5.5.events", "succeeded", { partition: 6, cause: having("not its input") }],
    ...both("no-resources-3.5.5", "aborted", { kind: "no-executors" }),
    ["no-resources-3.5.5.live-driver", "running", { kind: "no-executors" }],
    ...both("cannot-start-3.5.5", "aborted", { kind: "no-executors", cause: having("before they register") }),
    ["k8s-no-executors.excerpt", "hung", { kind: "no-executors", waitedSeconds: 600 }],
    ["k8s-waiting.excerpt", "running", { kind: "no-executors", evidence: [having("OOMKilled")] }],
    ...both("ignored-abort-4.1.2", "hung", { fault: "ignored-abort", stage: 0 }),
    ...both("old-requeue-4.1.2", "hung", { fault: "old-requeue", stranded: [0] }),
    ...both("late-notice-4.1.2", "hung", { fault: "late-notice", stranded: [1] }),
  ])("%s is %s", async (name, verdict, finding) => {
    expect(await diagnosed(name)).toMatchObject({ verdict, findings: [finding] });
  });

  test("a success that came minutes before the attempt is not taken for a late notice", async () => {
    const log = incidentLog("late-notice-4.1.2.driver");
    const retry = log.lastIndexOf("\n", log.indexOf("because some of its tasks had failed"));
    const anHourLater = log.slice(0, retry) + log.slice(retry).replaceAll("\n27/01/02 07:", "\n27/01/02 08:");
    const { findings } = await diagnoseText(anHourLater);
    expect(findings.map(({ fault, stranded }) => [fault, stranded])).toEqual([[undefined, [1]]]);
  });

  test("a known hang has the catalogue's workaround", async () => {
    const { faultNamed } = await import("@stagelab/faults");
    expect((await diagnosed("old-requeue-4.1.2.events")).findings[0].advice.join()).toContain(
      faultNamed("old-requeue").workaround,
    );
  });

  test("a live log names its last task, and gives its age once it knows the time", async () => {
    const name = "stuck-199-4.1.2.live-driver";
    expect(await diagnosed(name)).toMatchObject({
      verdict: "running",
      summary: having("task 17"),
      findings: [],
    });
    expect((await diagnosed(name, { now: "2027-01-02 08:11:19" })).findings).toMatchObject([
      { seconds: 600 },
    ]);
    expect((await diagnosed(name, { now: new Date(2027, 0, 2, 8, 11, 19) })).findings).toMatchObject([
      { seconds: 600 },
    ]);
    expect((await diagnosed(name, { now: "2020-01-01 00:00" })).notes.join()).toContain("--now was not used");
    await expect(diagnosed(name, { now: "noon" })).rejects.toThrow(/now must be a time/);
  });

  test("the time alone does not make a hang of a live event log, whose launches may be unwritten", async () => {
    const lines = incidentLog("skew-3.5.5.events").split("\n");
    const live = lines
      .slice(
        0,
        lines.findIndex((line) => line.includes("SparkListenerTaskStart")),
      )
      .join("\n");
    expect((await diagnoseText(live, { now: "2028-01-01 00:00" })).verdict).toBe("running");
  });

  test.each([
    ["excluded-waiting-4.1.2.live-events", "may be excluded"],
    ["counts-start-high.excerpt", "108 tasks counted as finished"],
    ["java-empty-join-3.5.5.driver", "was cancelled"],
    ["java-closure-3.1.3.events", "cannot tell"],
  ])("%s is inconclusive, and says what it saw", async (name, words) => {
    expect(await diagnosed(name)).toMatchObject({
      verdict: "inconclusive",
      summary: having(words),
      findings: [],
    });
  });
});

test.each([
  ...[
    "aqe-cancel-4.1.2",
    "streaming-stop-4.1.2",
    "java-stream-stop-3.3.2",
    "available-now-4.1.2",
    "limit-take-3.5.5",
    "dynalloc-3.5.5",
    "caught-analysis-4.1.2",
    "own-cancel-3.5.5",
    "kryo-3.5.5",
  ].flatMap((run) => both(run)),
  ["java-empty-join-3.5.5.events"],
  ["broadcast-join-3.5.5.events"],
  ["retried-3.5.5.driver"],
  ["connect-4.1.2.driver"],
])("%s is healthy", async (name) => {
  expect(await diagnosed(name)).toMatchObject({
    verdict: "succeeded",
    findings: [],
    missing: [],
    executorLosses: [],
  });
});
