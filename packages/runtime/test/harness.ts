import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { runJob } from "../src/index.js";
import inline from "./jobs/inline.js";

export function temporaryDirectory() {
  const directory = mkdtempSync(join(tmpdir(), "runtime-test-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));

/** A project outside the checkout, with the built package installed. */
export function project(files = {}) {
  const cwd = temporaryDirectory();
  mkdirSync(join(cwd, "node_modules/@stagelab"), { recursive: true });
  symlinkSync(PACKAGE, join(cwd, "node_modules/@stagelab/runtime"));
  for (const [name, text] of Object.entries({ ...files, "package.json": '{ "type": "module" }' }))
    writeFileSync(join(cwd, name), text);
  return {
    cwd,
    node: (...args) => execFileSync(process.execPath, args, { cwd, encoding: "utf8", stdio: "pipe" }),
  };
}

/** An orphan that nobody has reaped yet is dead all the same. */
export const isRunning = (pid) =>
  /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim());

/**
 * Runs the stages that `build` returns; it is sent as text, so it can use only its argument.
 * However the job ends, it must leave no executor and no file.
 */
export async function run(build, { params, onProgress, ...options } = {}) {
  const scratchDirectory = temporaryDirectory();
  const events = [];
  const executors = new Map();
  const note = (event) => {
    events.push(event);
    if (event.type === "executorStarted") executors.set(event.executor, event);
    onProgress?.(event, executors);
  };
  const settings = { executors: 2, scratchDirectory, onProgress: note, ...options };
  const ending = await runJob(inline, { ...settings, params: { source: String(build), params } }).then(
    (results) => ({ results }),
    (error) => ({ error }),
  );
  expect(readdirSync(scratchDirectory)).toEqual([]);
  expect([...executors.values()].filter(({ pid }) => isRunning(pid))).toEqual([]);
  return { ...ending, eventsOf: (type) => events.filter((event) => event.type === type) };
}

export const shuffleFiles = (executors) =>
  [...executors.values()].flatMap(({ directory }) =>
    readdirSync(directory)
      .filter((name) => name.endsWith(".shuffle"))
      .map((name) => join(directory, name)),
  );
