import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { pipe } from "@stagelab/fix-pipe";
import type { Comparison, Contender } from "./comparison.js";
import { peakMegabytes } from "./peak-memory.js";

const CHUNKS = "stagelab forEachLine, given chunks";
const LINES = "stagelab forEachLine, given lines";
const AWAITED = "stagelab for await, given lines";

function* lines(count: number): Generator<string> {
  for (let index = 0; index < count; index++) yield `line${index}`;
}

/** The same lines, joined, since a peer would otherwise pay for a write on each. */
function* chunks(count: number): Generator<string> {
  let chunk = "";
  for (let index = 0; index < count; index++) {
    chunk += `line${index}\n`;
    if (chunk.length < 65_536) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

/** Times a contender that hands each line to `see`, and checks their count, their length and the last. */
async function timed(
  count: number,
  read: (see: (line: string) => void) => Promise<unknown>,
): Promise<number> {
  const seen = { count: 0, length: 0, last: "" };
  const startedAt = performance.now();
  await read((line) => {
    seen.count++;
    seen.length += line.length;
    seen.last = line;
  });
  const ms = performance.now() - startedAt;
  let length = "line0".length * count;
  for (let power = 10; power < count; power *= 10) length += count - power;
  assert.deepEqual(seen, { count, length, last: `line${count - 1}` });
  return ms;
}

const givenLines = (count: number): Promise<number> =>
  timed(count, (see) => pipe(lines(count), "cat").forEachLine(see));

function readlineOfCat(count: number): ReturnType<typeof createInterface> {
  const cat = spawn("cat", { stdio: ["pipe", "pipe", "inherit"] });
  Readable.from(chunks(count)).pipe(cat.stdin);
  return createInterface({ input: cat.stdout, crlfDelay: Number.POSITIVE_INFINITY });
}

export const pipeComparison: Comparison = {
  name: "pipe",
  summary: "lines through cat",
  unit: "ms",
  size: 5_000_000,
  smallSize: 50_000,
  contenders: [
    { name: LINES, run: givenLines },
    {
      name: CHUNKS,
      run: (count) =>
        timed(count, (see) => pipe(chunks(count), "cat", [], { chunks: true }).forEachLine(see)),
    },
    {
      name: AWAITED,
      run: (count) =>
        timed(count, async (see) => {
          for await (const line of pipe(lines(count), "cat")) see(line);
        }),
    },
    {
      name: "readline line events, given chunks",
      versus: CHUNKS,
      run: (count) => timed(count, (see) => once(readlineOfCat(count).on("line", see), "close")),
    },
    {
      name: "readline for await, given chunks",
      versus: AWAITED,
      run: (count) =>
        timed(count, async (see) => {
          for await (const line of readlineOfCat(count)) see(line);
        }),
    },
    {
      name: "execa for await, given chunks",
      versus: AWAITED,
      async run(count) {
        const { execa } = await import("execa");
        const options = { input: Readable.from(chunks(count)), buffer: false };
        return timed(count, async (see) => {
          for await (const line of execa("cat", options)) see(line);
        });
      },
    },
    {
      name: "making the lines, with no pipe",
      run: (count) =>
        timed(count, async (see) => {
          for (const line of lines(count)) see(line);
        }),
    },
  ],
  notes: [
    "Each time includes making the input: 64 KB chunks, or lines one at a time, each of which stagelab checks for a newline.",
    "Each ratio is between two that hand over their lines in the same way. execa runs with buffer: false.",
    "Line events give the reader no way to wait, and readline does not check the exit status or the UTF-8.",
  ],
};

const peakMemory = (times: number): Contender["run"] => {
  return async (count) => {
    await givenLines(times * count);
    return peakMegabytes();
  };
};

export const pipeMemoryComparison: Comparison = {
  name: "pipe-memory",
  summary: "lines through cat",
  unit: "MB",
  size: pipeComparison.size,
  smallSize: pipeComparison.smallSize,
  contenders: [
    { name: LINES, run: peakMemory(1) },
    { name: "ten times the lines", versus: LINES, run: peakMemory(10) },
  ],
  notes: ["The peak resident size of the whole process."],
};
