import { expect, test } from "vitest";
import { HANG, linesOf, textOf } from "./recorded.js";
import { diagnoseText } from "./written-log.js";

const LINE = /^(\d\d)\/(\d\d)\/(\d\d) (\S+) (\w+) (\S+): (.*)$/gm;
const text = textOf("hang-2.4.1.driver");
const lines = linesOf("hang-2.4.1.driver");
const prefixed = (prefix) => text.replace(/^/gm, prefix);

test.each([
  ["kubectl --timestamps --prefix", prefixed("[pod/etl-driver/spark] 2027-01-01T15:00:00.123456789Z ")],
  ["a container runtime", prefixed("2027-01-01T15:00:00.123456789+08:00 stderr F ")],
  ["a YARN container", prefixed("container_e01_1798786814119_0001_01_000001 | ")],
  [
    "Docker's JSON",
    lines.map((line) => JSON.stringify({ log: `${line}\n`, time: "2027-01-01T15:00:00Z" })).join("\n"),
  ],
  [
    "a thread and a full logger name",
    text.replace(LINE, "20$1-$2-$3 $4,123 [dag-scheduler-event-loop] $5  org.apache.spark.scheduler.$6 - $7"),
  ],
  ["the level first", text.replace(LINE, "[$5 ] 20$1-$2-$3T$4.5 (Logging.scala:54) $7")],
  [
    "structured logging",
    text.replace(LINE, (_, y, m, d, time, level, logger, msg) =>
      JSON.stringify({ ts: `20${y}-${m}-${d}T${time}.000Z`, level, msg, logger }),
    ),
  ],
  ["colours", text.replace(LINE, "$1/$2/$3 $4 \x1b[32m$5\x1b[0m $6: $7")],
  ["CRLF and a BOM", `\ufeff${text.replaceAll("\n", "\r\n")}`],
])("a driver log is read with %s", async (_, log) => {
  const { sparkVersion, findings } = await diagnoseText(log);
  expect({ sparkVersion, findings }).toMatchObject({
    sparkVersion: "2.4.1",
    findings: [{ ...HANG, launched: 10 }],
  });
  expect(findings[0].evidence.join()).toContain("07:00:25, none of its tasks ran for 30 s");
});

test("a driver log with no times is enough for stranded partitions", async () => {
  expect((await diagnoseText(text.replace(LINE, "$5 $6: $7"))).findings).toMatchObject([HANG]);
});

test("an excerpt of just the retry is enough, though it has no version and no loss", async () => {
  const from = lines.findIndex((line) => line.includes("Submitting 14 missing tasks"));
  const to = lines.findIndex((line) => line.includes("Removed TaskSet 1.1"));
  const diagnosis = await diagnoseText(lines.slice(from, to + 1).join("\n"));
  expect(diagnosis).toMatchObject({
    sparkVersion: null,
    verdict: "hung",
    findings: [HANG],
    replay: { form: "outline", reproduced: false },
  });
});

const elided = (firstFinish) => `19/04/10 10:00:00 INFO YarnScheduler: Adding task set 5.1 with 685 tasks
19/04/10 ${firstFinish} INFO TaskSetManager: Finished task 108.0 in stage 5.1 (TID 900) in 4000 ms on a (executor 1) (109/685)
...
19/04/10 10:09:00 INFO TaskSetManager: Finished task 684.0 in stage 5.1 (TID 1476) in 4000 ms on a (executor 1) (685/685)
19/04/10 10:09:00 INFO YarnScheduler: Removed TaskSet 5.1, whose tasks have all completed, from pool`;

test("an excerpt with its middle left out gives the count", async () => {
  const findings = [{ stage: 5, tasks: 685, launched: 577, strandedCount: 108 }];
  expect(await diagnoseText(elided("10:00:05"))).toMatchObject({
    verdict: "hung",
    findings,
    replay: { form: "miniature" },
  });
});

test("an excerpt that may have left out the first tasks is inconclusive", async () => {
  expect((await diagnoseText(elided("10:03:00"))).verdict).toBe("inconclusive");
});

test("of two application attempts in one YARN log, the one that hung is reported", async () => {
  const { findings, notes } = await diagnoseText(text + textOf("recovers-2.4.6.driver"));
  expect({ findings, notes }).toMatchObject({
    findings: [HANG],
    notes: [expect.stringContaining("2 applications")],
  });
});
