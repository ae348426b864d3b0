import { execFile, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll } from "vitest";

const BIN = join(import.meta.dirname, "../bin/stagelab.js");

/** The built command, run in an empty folder that goes when the test file ends. */
export function inEmptyFolder() {
  const cwd = mkdtempSync(join(tmpdir(), "stagelab cli "));
  afterAll(() => rmSync(cwd, { recursive: true }));
  const start = (words) => {
    const running = promisify(execFile)(process.execPath, [BIN, ...words.split(" ")], {
      cwd,
      maxBuffer: 2 ** 26,
    });
    const ended = running.then(
      (output) => ({ ...output, status: 0 }),
      ({ stdout, stderr, code, signal }) => ({ stdout, stderr, status: code ?? signal }),
    );
    return { child: running.child, ended };
  };
  /** Runs a line of shell in which `stagelab` is the command. */
  const shell = (line) =>
    spawnSync("sh", ["-c", `stagelab() { "$0" "$BIN" "$@"; }; ${line}`, process.execPath], {
      cwd,
      env: { ...process.env, BIN },
      encoding: "utf8",
    });
  return { cwd, start, shell, stagelab: (words) => start(words).ended };
}
