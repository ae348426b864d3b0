import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HANG, linesOf, textOf } from "./recorded.js";
import { diagnoseText, incident, WrittenLog } from "./written-log.js";

const HEALTHY = ["recovers-2.4.6", "recovers-4.1.2", "speculation-2.4.1", "skipped-2.4.1", "sql-aqe-4.1.2"];
const holes = fc.array(
  fc.tuple(fc.double({ min: 0, max: 1, noNaN: true }), fc.integer({ min: 1, max: 40 })),
  { maxLength: 3 },
);

function without(lines, spans) {
  const isDropped = (line) =>
    spans.some(([at, length]) => line >= at * lines.length && line < at * lines.length + length);
  return lines.filter((_, line) => line === 0 || !isDropped(line)).join("\n");
}

describe.each(["events", "driver"])("%s log", (source) => {
  // A stack trace says nothing, and would take up most of the cuts.
  const read = (run) =>
    linesOf(`${run}.${source}`).filter(
      (line) => /^\{|DAGScheduler|TaskS|Spark version|xecutor/.test(line) && !/^\s/.test(line),
    );

  test.each(HEALTHY)("%s has no finding wherever it is cut, even if it claims to be 2.4.1", async (run) => {
    const lines = read(run).map((line) => line.replace(/(ersion\W+)\d\.\d\.\d/, "$12.4.1"));
    for (let end = 4; end <= lines.length; end++) {
      const { verdict, findings } = await diagnoseText(lines.slice(0, end).join("\n"));
      expect(findings, `${verdict} after ${end} lines`).toEqual([]);
    }
  });

  test.each(HEALTHY)("%s has no finding whatever is dropped from it", async (run) => {
    const lines = read(run);
    const property = fc.asyncProperty(holes, async (spans) => {
      const { verdict, findings } = await diagnoseText(`${without(lines, spans)}\n${lines.at(-1)}`);
      expect(findings).toEqual([]);
      expect(verdict).not.toBe("aborted");
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("a hang with lines dropped never names a partition that was not stranded", async () => {
    const lines = read("hang-2.4.1");
    const property = fc.asyncProperty(holes, async (spans) => {
      const { findings } = await diagnoseText(without(lines, spans));
      for (const { stranded } of findings) expect(HANG.stranded).toEqual(expect.arrayContaining(stranded));
    });
    await fc.assert(property, { seed: 2, numRuns: 60 });
  });

  /** One of two tasks has run. `meanwhile` happens, an hour passes, and the driver shows that it is still there. */
  function waiting(meanwhile, options, stageFields) {
    const log = new WrittenLog(options);
    log.startJob(0, [2], stageFields);
    const attempt = log.submit(0);
    log.run(attempt, 0, "1");
    meanwhile(log, attempt);
    log.wait(3600);
    log.addExecutor("late");
    return log.diagnose(source);
  }

  test("an hour's wait on free cores is a hang", async () => {
    const findings = [{ kind: "idle-stage", stranded: [1], idleSeconds: 3600 }];
    expect(await waiting(() => {})).toMatchObject({
      verdict: "hung",
      findings,
      replay: { reproduced: false },
    });
  });

  test.each([
    [
      "dynamic allocation has no executor for it",
      (log) => {
        log.removeExecutor("1");
        log.removeExecutor("2");
      },
    ],
    [
      "the only free executor has another resource profile",
      (log) => {
        log.removeExecutor("1");
        log.removeExecutor("2");
        log.addExecutor("gpu", 8, 1);
      },
    ],
    [
      "another job has every core",
      (log) => {
        log.startJob(1, [400]);
        const other = log.submit(1);
        for (let index = 0; index < 400; index += 2) {
          const tasks = [log.launch(other, index, "1"), log.launch(other, index + 1, "2")];
          log.wait(20);
          for (const task of tasks) log.succeed(task);
          log.wait(0.5);
        }
        log.startJob(2, [2]);
        const last = log.submit(2);
        log.launch(last, 0, "1");
        log.launch(last, 1, "2");
        log.endStage(other);
        log.endJob(1);
      },
    ],
  ])("a stage is still running when %s", async (_, meanwhile) => {
    expect(await waiting(meanwhile)).toMatchObject({ verdict: "running", findings: [] });
  });

  test("a slow task is named, and is no hang", async () => {
    expect(await waiting((log, attempt) => log.launch(attempt, 1, "1"))).toMatchObject({
      verdict: "running",
      findings: [{ kind: "slow-task", partition: 1, executor: "1", host: "host-1", seconds: 3600 }],
    });
  });

  test("a wait among excluded executors is inconclusive", async () => {
    const { verdict, missing } = await waiting((log) => {
      log.events.push(
        '{"Event":"org.apache.spark.scheduler.SparkListenerExecutorExcluded","executorId":"1"}',
      );
      log.line(
        "HealthTracker",
        "Excluding executor id: 1 because it has 2 task failures in successful task sets",
      );
    });
    expect([verdict, ...missing]).toEqual(["inconclusive", expect.stringContaining("excluded executors")]);
  });

  if (source === "events") {
    test("a long locality wait is no hang", async () => {
      expect((await waiting(() => {}, { settings: { "spark.locality.wait.node": "2h" } })).verdict).toBe(
        "running",
      );
    });

    test("a core that is too small for a task is not free", async () => {
      const options = { executors: ["1"], cores: 3, settings: { "spark.task.cpus": "2" } };
      const takeOne = (log) => {
        log.startJob(1, [1]);
        log.launch(log.submit(1), 0, "1");
      };
      expect((await waiting(takeOne, options)).verdict).toBe("running");
      expect((await waiting(takeOne, { ...options, cores: 4 })).verdict).toBe("hung");
    });

    test("a barrier stage's wait is inconclusive", async () => {
      expect((await waiting(() => {}, {}, { "RDD Info": [{ Barrier: true }] })).verdict).toBe("inconclusive");
    });
  }

  test("a healthy job that the user kills is aborted, with no finding", async () => {
    const log = new WrittenLog();
    log.startJob(0, [2]);
    const attempt = log.submit(0);
    log.launch(attempt, 0, "1");
    log.wait(3600);
    log.cancel(0, attempt);
    expect(await log.diagnose(source)).toMatchObject({
      verdict: "aborted",
      findings: [],
      summary: expect.stringContaining("cancelled"),
    });

    log.startJob(1, [1]);
    log.runStage(1, "2");
    log.endJob(1);
    expect((await log.diagnose(source)).verdict).toBe("succeeded");
  });

  test("a release without the fault is not convicted by the order of its launches", async () => {
    const { log, retry } = incident(
      6,
      [
        [0, "2"],
        [1, "1"],
      ],
      { version: "2.4.8" },
    );
    expect((await log.diagnose(source)).verdict).toBe(source === "events" ? "running" : "hung");
    log.wait(600);
    log.cancel(0, retry);
    const { findings } = await log.diagnose(source);
    expect(findings).toMatchObject([{ kind: "stranded-partitions", stranded: [0] }]);
    expect(findings[0].advice.join()).not.toContain("Upgrade");
  });
});

test("dropped launches of the lost partitions make a log inconclusive, and are named", async () => {
  const isLost = (line) =>
    /"SparkListenerTask\w+","Stage ID":1,"Stage Attempt ID":1,.*?"Index":[0-3],/.test(line);
  const text = linesOf("recovers-2.4.6.live")
    .filter((line) => !isLost(line))
    .join("\n");
  const whole = linesOf("recovers-2.4.6.events").filter((line) => !isLost(line));
  const cut = whole
    .slice(
      0,
      whole.findLastIndex((line) => /TaskEnd","Stage ID":1/.test(line)),
    )
    .join("\n");
  expect((await diagnoseText(text.replace("2.4.6", "2.4.1"))).findings).toEqual([]);
  const { verdict, missing } = await diagnoseText(cut.replace("2.4.6", "2.4.1"));
  expect(verdict).toBe("inconclusive");
  expect(missing.join()).toMatch(/launches of TIDs \d+-\d+ are not in the log/);
});

test("the trace of SPARK-30325 is inconclusive until the log shows a wait", async () => {
  const lines = linesOf("idle-4.1.2.events");
  const live = lines.slice(0, lines.findLastIndex((line) => line.includes("SparkListenerTaskEnd")) + 1);
  expect(await diagnoseText(live.join("\n"))).toMatchObject({
    verdict: "inconclusive",
    missing: [expect.stringContaining("go on for 10 s")],
  });
});

test("a driver log at level WARN cannot tell", async () => {
  const warnings = textOf("hang-2.4.1.driver").replace(/^.* INFO .*\n/gm, "");
  expect((await diagnoseText(warnings)).verdict).toBe("inconclusive");
});
