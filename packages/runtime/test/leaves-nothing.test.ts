import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { isRunning, run, temporaryDirectory } from "./harness.js";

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

test.each(["success", "failure", "abort"])("a job's %s leaves no child of a task", async (ending) => {
  const pidFile = `${temporaryDirectory()}/pids`;
  const controller = new AbortController();
  const { results, error } = await run(
    ({ resultStage, fs, pidFile, ending }) =>
      resultStage({
        name: "careless",
        partitions: 1,
        async run({ pipe }) {
          // The pipe is left open with its output unread, and the runtime was never told of the other child.
          const lines = pipe([], "sh", ["-c", "sleep 1000 & echo $$ $!; exec yes"])[Symbol.asyncIterator]();
          const child = process.getBuiltinModule("child_process").spawn("sleep", ["1000"]);
          const { pid } = child;
          if (ending !== "failure") child.unref();
          fs.writeFileSync(pidFile, `${(await lines.next()).value} ${pid}`);
          if (ending === "failure") throw new Error("gave up");
          return "done";
        },
      }),
    {
      params: { pidFile, ending },
      maxTaskFailures: 1,
      signal: controller.signal,
      onProgress: ({ type }) => ending === "abort" && type === "taskFinished" && controller.abort(),
    },
  );
  expect(results?.[0] ?? error.name).toBe(
    { success: "done", failure: "JobError", abort: "AbortError" }[ending],
  );
  const pids = readFileSync(pidFile, "utf8").split(" ");
  expect(pids).toHaveLength(3);
  await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), 30_000);
});
