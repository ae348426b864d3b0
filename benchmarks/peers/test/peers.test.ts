import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";

const MAIN = join(import.meta.dirname, "../dist/peers-main.js");
const peers = (...flags) => promisify(execFile)(process.execPath, [MAIN, ...flags]);

test("each peer's ratio is its cost over stagelab's", async () => {
  const { stdout } = await peers("--only", "memory", "--quick", "--json");
  const [ours, fastq] = JSON.parse(stdout).comparisons[0].contenders;
  expect(ours.median).toBeGreaterThan(0);
  expect(fastq).toMatchObject({ name: "fastq", outcome: "finished", ratio: fastq.median / ours.median });
});

test.each([
  [["--only", "nothing"], 'unknown comparison "nothing"'],
  [["--spark-jars", import.meta.dirname], "no spark-core jar"],
  [["--spark-jars", MAIN], "no spark-core jar"],
])("%j gets one message", async (flags, cause) => {
  await expect(peers(...flags)).rejects.toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});
