import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { isRunning, temporaryDirectory } from "./harness.js";

test.each(["SIGINT", "SIGTERM", "SIGKILL"])(
  "%s of the driver leaves no process and no file",
  async (signal) => {
    const scratch = temporaryDirectory();
    const script = fileURLToPath(new URL("jobs/stuck-driver.js", import.meta.url));
    const driver = spawn(process.execPath, [script, scratch], { stdio: ["ignore", "pipe", "inherit"] });
    onTestFinished(() => void driver.kill("SIGKILL"));
    const pids = [];
    for await (const pid of createInterface(driver.stdout)) if (pids.push(Number(pid)) === 4) break;
    expect(pids.filter(isRunning)).toHaveLength(4);
    expect(readdirSync(scratch)).toHaveLength(1);
    // Even an executor that cannot act for itself must go.
    process.kill(pids[0], "SIGSTOP");

    driver.kill(signal);
    expect(await once(driver, "exit")).toEqual([null, signal]);
    if (signal !== "SIGKILL") expect(readdirSync(scratch)).toEqual([]);
    await vi.waitFor(() => expect([...pids.filter(isRunning), ...readdirSync(scratch)]).toEqual([]), 30_000);
  },
);
