import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { diagnose } from "../src/index.js";
import { fixture, HANG, linesOf, textOf } from "./recorded.js";
import { diagnoseText } from "./written-log.js";

const folder = mkdtempSync(join(tmpdir(), "stagelab-logs-"));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const CODECS = ["2.4.1.lz4", "2.4.1.snappy", "2.4.1.lzf", "2.4.1.zstd", "4.1.2.zstd"];
const events = linesOf("hang-2.4.1.events");

test.each([
  ...CODECS,
  "long-window.zstd",
  "many-frames.zstd",
  "single.zip",
  "rolling.zip",
  "open.zstd.inprogress",
])("reads %s", async (name) => {
  expect(await diagnose(fixture(`formats/${name}`))).toMatchObject({ verdict: "succeeded", missing: [] });
});

test("an open lz4 log holds only its full blocks", async () => {
  expect((await diagnose(fixture("formats/open.lz4.inprogress"))).verdict).toBe("running");
});

test.each(CODECS)("reads %s from a stream in pieces of 7 bytes", async (name) => {
  const bytes = readFileSync(fixture(`formats/${name}`));
  const pieces = Array.from({ length: Math.ceil(bytes.length / 7) }, (_, at) =>
    bytes.subarray(7 * at, 7 * at + 7),
  );
  expect((await diagnose(Readable.from(pieces))).read).toEqual(
    (await diagnose(fixture(`formats/${name}`))).read,
  );
});

test.each([...CODECS, "single.zip", "../skipped-2.4.1.events.gz"])(
  "says so when %s is truncated",
  async (name) => {
    const bytes = readFileSync(fixture(`formats/${name}`));
    const said = await diagnose(saved("cut", bytes.subarray(0, bytes.length - 300))).then(
      ({ verdict, missing }) => `${verdict} ${missing}`,
      (error) => `${error.name} ${error.message}`,
    );
    expect(said).toMatch(/^inconclusive .*first \d+ lines could be read|^InputError .*(truncated|cut short)/);
  },
);

test.each([...CODECS, "rolling.zip"])("a corrupt %s gives a result or an InputError", async (name) => {
  const bytes = readFileSync(fixture(`formats/${name}`));
  const property = fc.asyncProperty(
    fc.nat(bytes.length - 1),
    fc.integer({ min: 1, max: 255 }),
    async (at, flip) => {
      const damaged = Buffer.from(bytes);
      damaged[at] ^= flip;
      const result = await diagnose(saved("damaged", damaged)).then(
        ({ verdict }) => verdict,
        (error) => error.name,
      );
      expect(["InputError", "inconclusive", "succeeded", "running", "aborted"]).toContain(result);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 40 });
});

test("a large zstd log, which a second thread decodes, is read whole or up to its damage", async () => {
  // Empty frames make it large, without making it slow to read.
  const padding = Buffer.alloc(2 ** 21);
  padding.writeUInt32LE(0x184d2a50);
  padding.writeUInt32LE(padding.length - 8, 4);
  const small = readFileSync(fixture("formats/4.1.2.zstd"));
  const large = Buffer.concat([padding, small]);
  const { read, verdict } = await diagnose(saved("large", Buffer.concat([large, ...Array(29).fill(small)])));
  expect([read.bytes, verdict]).toEqual([
    30 * (await diagnose(fixture("formats/4.1.2.zstd"))).read.bytes,
    "succeeded",
  ]);
  expect((await diagnose(saved("large", large.subarray(0, -300)))).missing.join()).toContain("cut short");
  expect(
    (await diagnose(saved("large", Buffer.concat([large, Buffer.alloc(99, 1)])))).missing.join(),
  ).toContain("damaged");
});

test("a rolling log is read in numeric order, and a missing file is named", async () => {
  const rolling = join(folder, "eventlog_v2_app");
  mkdirSync(rolling);
  for (let file = 0; file < 12; file++) {
    writeFileSync(join(rolling, `events_${file + 1}_app`), events.slice(9 * file, 9 * file + 9).join("\n"));
  }
  expect(await diagnose(rolling)).toMatchObject({ findings: [HANG], missing: [], read: { files: 12 } });
  rmSync(join(rolling, "events_10_app"));
  const { verdict, missing } = await diagnose(rolling);
  expect([verdict, missing]).toEqual([
    "inconclusive",
    expect.arrayContaining(["The rolling log lacks events_10."]),
  ]);
});

test.each([
  ["CRLF, a BOM and blank lines", `\ufeff${events.join("\r\n\r\n")}`],
  [
    "unknown events and fields",
    events
      .map((line) => line.replace(/,"Stage ID"/, ',"New":{"a":1}$&'))
      .join('\n{"Event":"com.example.Custom"}\n'),
  ],
  [
    "its keys in another order",
    events
      .slice(0, -1)
      .map((line) => JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(line)).reverse())))
      .join("\n"),
  ],
])("an event log with %s gives the same diagnosis", async (_, text) => {
  const { findings } = await diagnose(fixture("hang-2.4.1.events.gz"));
  expect(await diagnoseText(text)).toMatchObject({ findings, missing: [] });
});

test("lines of tens of megabytes are fine, whether they are needed or not", async () => {
  const plan = "x".repeat(20_000_000);
  const sql = JSON.stringify({
    Event: "org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart",
    executionId: 7,
    description: "wide",
    details: "",
    sparkPlanInfo: { plan },
    time: 1798786800000,
  });
  const text = textOf("hang-2.4.1.events")
    .replace(/^\{"Event":"SparkListenerJobStart",/m, `${sql}\n$&"Plan":"${plan}",`)
    .replace(/("SparkListenerJobStart".*"Properties":\{)/, '$1"spark.sql.execution.id":"7","other":"",')
    .replace('"other":"",}', '"other":""}');
  expect(await diagnose(saved("long", text))).toMatchObject({
    findings: [{ ...HANG, job: 0, query: "query 7 (wide)" }],
    missing: [],
  });
});

test.each([
  ["", /empty/],
  ['[\n  {\n    "Event": "SparkListenerLogStart"\n  }\n]\n', /line 3: .*one event a line/],
  ["Running Spark version 3.5.1\rnext\rlast", /CR alone/],
  ['{"Event":"SparkListenerLogStart"}\r'.repeat(3000), /CR alone/],
  ["id,name\n1,a\n", /not a Spark event log or driver log/],
  ['{"Event":"click"}\n', /not a Spark event log or driver log/],
])("refuses input %#", async (text, cause) => {
  const path = saved("other", text);
  await expect(diagnose(path)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining(path),
  });
  await expect(diagnose(path)).rejects.toThrow(cause);
});

test("refuses a path that is not there", async () => {
  await expect(diagnose(join(folder, "absent"))).rejects.toThrow(/no such file or folder/);
});
