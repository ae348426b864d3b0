import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import { diagnose } from "../src/index.js";
import { HANG, incidentLog, linesOf, textOf } from "./recorded.js";
import { diagnoseText } from "./written-log.js";

const root = mkdtempSync(join(tmpdir(), "stagelab-applications-"));
afterAll(() => rmSync(root, { recursive: true }));

function folderOf(files) {
  const folder = mkdtempSync(join(root, "logs-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

const verdictsOf = ({ applications }) => applications.map(({ verdict }) => verdict);
const healthy = textOf("recovers-2.4.6.events");
const hung = textOf("hang-2.4.1.events");

test.each([
  ["two event logs", healthy + hung, ["succeeded", "hung"]],
  ["a log that was cut in mid-line, and another", healthy.slice(0, -20) + hung, ["succeeded", "hung"]],
  ["an event log and another's driver log", healthy + textOf("hang-2.4.1.driver"), ["succeeded", "hung"]],
])("%s joined by cat are told apart", async (_, text, verdicts) => {
  const diagnosis = await diagnoseText(text);
  expect([diagnosis.findings, verdictsOf(diagnosis)]).toMatchObject([[HANG], verdicts]);
});

test("a folder gives a line for each application, and passes over what is no log", async () => {
  const folder = folderOf({
    a: healthy,
    "b/eventlog_v2_b/events_1_b": hung,
    c: incidentLog("heap-3.5.5.driver"),
    "notes.txt": "hello",
  });
  const diagnosis = await diagnose(folder);
  expect(verdictsOf(diagnosis)).toEqual(["succeeded", "aborted", "hung"]);
  expect(diagnosis).toMatchObject({
    verdict: "hung",
    findings: [HANG],
    notes: expect.arrayContaining([expect.stringContaining("notes.txt")]),
  });
});

test.each([
  ["finally-stop-3.5.5", "driver-log", { kind: "driver-error" }],
  [
    "java-driver-heap-3.3.2",
    "driver-log",
    { advice: expect.arrayContaining(["Raise spark.driver.memory (now 600m)."]) },
  ],
  ["skew-3.5.5", "event-log", { cause: expect.stringContaining("Skew") }],
  ["java-empty-join-3.5.5", "event-log"],
])("the two logs of %s are one application, told by the %s", async (run, source, ...findings) => {
  const folder = folderOf({
    events: incidentLog(`${run}.events`),
    "out/driver.log": incidentLog(`${run}.driver`),
  });
  const paths = [join(folder, "events"), join(folder, "out/driver.log")];
  for (const input of [folder, paths, paths.toReversed()])
    expect(await diagnose(input)).toMatchObject({
      source,
      findings,
      applications: [{ name: run.replace(/-[\d.]+$/, "") }],
    });
});

test("a traceback in stdout belongs to the log in stderr", async () => {
  const text = incidentLog("driver-error-3.5.5.driver");
  const [stdout] = /^Traceback.*?no-such-input\.\n/ms.exec(text);
  const diagnosis = await diagnose(folderOf({ stderr: text.replace(stdout, ""), stdout }));
  expect(diagnosis).toMatchObject({
    sparkVersion: "3.5.5",
    applications: [{ summary: expect.stringContaining("PATH_NOT_FOUND") }],
  });
});

test("Databricks' rolled files are one application, in a folder, in a zip or by name", async () => {
  const lines = linesOf("hang-2.4.1.events").slice(1);
  const part = (number) => {
    const metadata = {
      Event: "DBCEventLoggingListenerMetadata",
      "Spark Version": "2.4.1",
      "Rollover Number": number,
    };
    return Buffer.from([JSON.stringify(metadata), ...lines.slice(40 * number, 40 * number + 40)].join("\n"));
  };
  const files = {
    "cluster/eventlog": part(2),
    "cluster/eventlog-2027-01-01--07-00.gz": gzipSync(part(0)),
    "cluster/eventlog-2027-01-01--08-00.gz": gzipSync(part(1)),
  };
  const folder = folderOf(files);
  const zip = join(
    folderOf({ "logs.zip": zipSync({ ...files, "__MACOSX/cluster/._eventlog": Buffer.alloc(9) }) }),
    "logs.zip",
  );
  for (const input of [folder, zip, Object.keys(files).map((name) => join(folder, name))])
    expect(await diagnose(input)).toMatchObject({
      sparkVersion: "2.4.1",
      findings: [HANG],
      applications: [{}],
      missing: [],
    });
});

test.each([
  ["s3a://logs/app-1", "aws s3 cp"],
  ["hdfs://cluster/logs/app-1", "hadoop fs -cat"],
  ["https://history.example/logs", "curl"],
])("%s is refused with the way to pipe it in", async (url, command) => {
  await expect(diagnose(url)).rejects.toThrow(new RegExp(`${command}.*\\| stagelab diagnose -`));
});
