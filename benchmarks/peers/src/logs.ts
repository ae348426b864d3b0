import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createReadStream, openSync, type ReadStream, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Zstd } from "@hpcc-js/wasm-zstd";
import { diagnose } from "@stagelab/spark-logs";
import type { Comparison, Contender } from "./comparison.js";
import { driverLog } from "./driver-logs.js";
import { smallJobsLog, wideStageLog } from "./event-logs.js";
import { peakMegabytes } from "./peak-memory.js";

/** Returns the number of lines that it read. */
type Reader = (input: ReadStream) => Promise<number>;

type Codec = "plain" | "zstd";
type Generate = (bytes: number) => Iterable<string>;

const OURS = "stagelab diagnose";
/** Spark's default. */
const ZSTD_LEVEL = 1;
const READ_BYTES = 2 ** 20;
const WRITE_CHARACTERS = 2 ** 18;
const LOG4J_LINE = /^(\S+ \S+) ([A-Z]+) (\w+): (.*)/;
/** By size. A process measures one contender, and so reads one kind of log. */
const logs = new Map<number, { fd: number; lines: number }>();

/** Returns the number of lines. */
function writeLines(lines: Iterable<string>, write: (text: string) => void): number {
  let count = 0;
  let text = "";
  for (const line of lines) {
    text += `${line}\n`;
    count++;
    if (text.length < WRITE_CHARACTERS) continue;
    write(text);
    text = "";
  }
  write(text);
  return count;
}

/** Written once for each process. It is unlinked while open, so that not even Ctrl-C leaves a gigabyte behind. */
async function logOf(
  generate: Generate,
  megabytes: number,
  codec: Codec,
): Promise<{ fd: number; lines: number }> {
  let log = logs.get(megabytes);
  if (!log) {
    const path = join(tmpdir(), `stagelab-logs-${randomUUID()}`);
    const fd = openSync(path, "wx+");
    rmSync(path);
    const zstd = codec === "zstd" ? await Zstd.load() : undefined;
    // Spark too ends a frame at each flush.
    const write = (text: string) =>
      zstd ? writeSync(fd, zstd.compress(Buffer.from(text), ZSTD_LEVEL)) : writeSync(fd, text);
    log = { fd, lines: writeLines(generate(megabytes * 1e6), write) };
    logs.set(megabytes, log);
  }
  return log;
}

async function withDiagnose(input: ReadStream): Promise<number> {
  const { verdict, read } = await diagnose(input);
  assert.equal(verdict, "succeeded");
  return read.lines;
}

const withReadline =
  (parse: (line: string) => unknown): Reader =>
  async (input) => {
    let parsed = 0;
    const lines = createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY });
    lines.on("line", (line) => {
      if (parse(line)) parsed++;
    });
    await once(lines, "close");
    return parsed;
  };

function timed(read: Reader, generate = wideStageLog, codec: Codec = "plain"): Contender["run"] {
  return async (megabytes) => {
    const { fd, lines } = await logOf(generate, megabytes, codec);
    const input = createReadStream("", { fd, start: 0, autoClose: false, highWaterMark: READ_BYTES });
    const startedAt = performance.now();
    assert.equal(await read(input), lines);
    return performance.now() - startedAt;
  };
}

function peakMemory(read: Reader): Contender["run"] {
  return async (megabytes) => {
    await timed(read)(megabytes);
    return peakMegabytes();
  };
}

const contenders = (measure: (read: Reader) => Contender["run"]): Contender[] => [
  { name: OURS, run: measure(withDiagnose) },
  {
    name: "readline + JSON.parse",
    versus: OURS,
    run: measure(withReadline((line) => JSON.parse(line).Event)),
  },
];

export const logsComparison: Comparison = {
  name: "logs",
  summary: "MB of event log",
  unit: "ms",
  size: 1000,
  smallSize: 5,
  contenders: [
    { name: `${OURS}, zstd`, run: timed(withDiagnose, wideStageLog, "zstd") },
    ...contenders(timed),
  ],
  notes: [
    "The log is generated and in the page cache: one healthy stage in the format of Spark 2.4.",
    "The peer reads it plain, on one thread. stagelab reads it plain, and as zstd, which it decodes on a second thread.",
    "The peer parses every line and keeps nothing. stagelab skips each task's metrics, keeps the task, and diagnoses.",
  ],
};

export const smallJobsComparison: Comparison = {
  ...logsComparison,
  name: "logs-small-jobs",
  summary: "MB of event log, of jobs of two tasks",
  size: 500,
  contenders: contenders((read) => timed(read, smallJobsLog)),
  notes: [
    "The peer parses every line and keeps nothing. stagelab follows every job and stage, and diagnoses.",
  ],
};

export const driverLogComparison: Comparison = {
  ...logsComparison,
  name: "logs-driver",
  summary: "MB of driver log",
  size: 100,
  contenders: [
    { name: OURS, run: timed(withDiagnose, driverLog) },
    {
      name: "readline + a regex",
      versus: OURS,
      run: timed(
        withReadline((line) => LOG4J_LINE.exec(line)),
        driverLog,
      ),
    },
  ],
  notes: [
    "The peer splits each line of one known layout into time, level, logger and message, and reads no message.",
    "stagelab finds Spark's messages in any layout, keeps each task, and diagnoses.",
  ],
};

export const logsMemoryComparison: Comparison = {
  ...logsComparison,
  name: "logs-memory",
  unit: "MB",
  contenders: contenders(peakMemory),
  notes: ["The peak resident size of a process that writes the log and then reads it several times."],
};
