import { existsSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { run, shuffleFiles } from "./harness.js";

function sums({ mapStage, resultStage, swallow }) {
  const numbers = mapStage({
    name: "numbers",
    partitions: 8,
    run: ({ partition }) => [0, 1, 2, 3].map((key) => [key, partition]),
  });
  return resultStage({
    name: "sums",
    partitions: 4,
    inputs: { numbers },
    run({ inputs }) {
      let sum = 0;
      try {
        for (const [, value] of inputs.numbers) sum += value;
      } catch (error) {
        if (!swallow) throw error;
      }
      return sum;
    },
  });
}
const SUMS = [28, 28, 28, 28];

const beforeSums = (attempts, action) => (event, executors) => {
  if (event.type === "stageStarted" && event.stage === "sums" && event.attempt < attempts) action(executors);
};

describe("lost executors", () => {
  test.each(["SIGKILL", "SIGSTOP"])(
    "after %s it is replaced, and only its outputs are redone",
    async (signal) => {
      const onProgress = beforeSums(1, (executors) => process.kill(executors.get("0").pid, signal));
      const { results, eventsOf } = await run(sums, { onProgress, heartbeatTimeoutMs: 3000 });
      expect(results).toEqual(SUMS);
      expect(eventsOf("executorStarted")).toHaveLength(3);
      expect(eventsOf("executorLost")[0].error.message).toMatch(signal === "SIGKILL" ? /SIGKILL/ : /silent/);
      const maps = eventsOf("taskFinished").filter(({ stage }) => stage === "numbers");
      const partitions = (tasks) => tasks.map(({ partition }) => partition).sort();
      const lost = maps.filter(({ executor }) => executor === "0");
      expect(partitions(maps.filter(({ attempt }) => attempt > 0))).toEqual(partitions(lost));
    },
  );

  test("a busy executor is not silent", async () => {
    const { results, eventsOf } = await run(
      ({ resultStage }) => {
        const run = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 4500);
        return resultStage({ name: "busy", partitions: 1, run });
      },
      { heartbeatTimeoutMs: 3000 },
    );
    expect(results).toEqual(["timed-out"]);
    expect(eventsOf("executorLost")).toEqual([]);
  });

  test("a crash in a batch counts only against the task that was running", async () => {
    const { error, eventsOf } = await run(({ resultStage }) => {
      const run = ({ partition }) => partition === 7777 && process.kill(process.pid, "SIGKILL");
      return resultStage({ name: "crash", partitions: 10_000, run });
    });
    expect(eventsOf("taskFailed").map(({ partition }) => partition)).toEqual([7777, 7777, 7777, 7777]);
    expect(error.failure).toEqual({ kind: "taskFailures", stage: "crash", partition: 7777, limit: 4 });
    expect(error.message).toMatch(/maxTaskFailures \(4\): executor \d was killed by SIGKILL/);
  });

  test("a task whose crash destroys its own input is still named as the cause", async () => {
    const { error } = await run(
      ({ mapStage, resultStage }) => {
        const source = mapStage({ name: "source", partitions: 1, run: () => [[0, 0]] });
        const run = ({ inputs }) => [...inputs.source] && process.exit(9);
        return resultStage({ name: "crash", partitions: 1, inputs: { source }, run });
      },
      { executors: 1, maxConsecutiveAttempts: 2 },
    );
    expect(error.message).toMatch(/maxConsecutiveAttempts \(2\).*exited with status 9/);
  });

  test("an executor that runs out of memory says so, though its loss takes the task's input", async () => {
    vi.stubEnv("NODE_OPTIONS", "--max-old-space-size=32");
    onTestFinished(() => void vi.unstubAllEnvs());
    const { error } = await run(
      ({ mapStage, resultStage, fs }) => {
        const source = mapStage({ name: "source", partitions: 1, run: () => [[0, 0]] });
        function run({ inputs }) {
          // V8's last words would fill the test's output.
          fs.closeSync(2);
          fs.openSync("/dev/null", "w");
          for (const rows = [...inputs.source]; ; ) rows.push(new Array(100_000).fill(0));
        }
        return resultStage({ name: "hoard", partitions: 1, inputs: { source }, run });
      },
      { executors: 1 },
    );
    expect(error.failure).toEqual({ kind: "outOfMemory", stage: "hoard", partition: 0 });
    expect(error.message).toMatch(/executor 1 ran out of memory/);
  });

  test("executors that never start end the job", async () => {
    const onProgress = (event) => event.type === "executorStarted" && process.kill(event.pid, "SIGKILL");
    const { error } = await run(sums, { onProgress, maxExecutorFailures: 5 });
    expect(error.failure).toEqual({ kind: "executorFailures", limit: 5 });
  });
});

describe("lost files", () => {
  test.each([
    ["deleted", (file) => rmSync(file), false, /ENOENT/],
    ["cut", (file) => truncateSync(file, 70), false, /cut short/],
    ["deleted, though the task catches the error,", (file) => rmSync(file), true, /ENOENT/],
  ])("a file that is %s is a fetch failure", async (_, damage, swallow, message) => {
    const onProgress = beforeSums(1, (executors) => damage(shuffleFiles(executors)[0]));
    const { results, eventsOf } = await run(sums, { onProgress, params: { swallow } });
    expect(results).toEqual(SUMS);
    expect(eventsOf("fetchFailed")[0].error.message).toMatch(message);
    expect(eventsOf("taskFailed")).toEqual([]);
  });

  test.each([
    ["is recovered from if its task fails too", true],
    ["does not hang a task that waits on it", false],
  ])("a fetch failure in a promise that nothing awaits %s", async (_, readsToo) => {
    const { results, error } = await run(
      ({ mapStage, resultStage, readsToo }) => {
        const source = mapStage({ name: "source", partitions: 1, run: () => [[0, 7]] });
        function run({ inputs }) {
          const read = async () => [...inputs.source];
          const unawaited = new Promise((resolve) => read().then(resolve));
          setInterval(() => {}, 1000);
          return readsToo ? read() : unawaited;
        }
        return resultStage({ name: "sums", partitions: 1, inputs: { source }, run });
      },
      {
        params: { readsToo },
        executors: 1,
        onProgress: beforeSums(1, (executors) => rmSync(shuffleFiles(executors)[0])),
      },
    );
    if (readsToo) expect(results).toEqual([[[0, 7]]]);
    else expect(error.message).toMatch(/crashed: output 0 of stage "source" cannot be fetched/);
  });

  test("fetch failures abort at the configured limit", async () => {
    const onProgress = beforeSums(9, (executors) => shuffleFiles(executors).map((file) => rmSync(file)));
    const { error } = await run(sums, { onProgress, maxConsecutiveAttempts: 2 });
    expect(error.failure).toEqual({ kind: "stageAttempts", stage: "sums", limit: 2 });
  });

  test.runIf(existsSync("/dev/full"))("a full disk ends the job at once, and says so", async () => {
    const onProgress = ({ type, directory }) => {
      if (type === "executorStarted") symlinkSync("/dev/full", `${directory}/0-3.shuffle.tmp`);
    };
    const { error, eventsOf } = await run(sums, { onProgress });
    expect(error.message).toMatch(/the disk that holds .* is full/);
    expect(eventsOf("taskFailed")).toEqual([]);
  });
});

describe("errors", () => {
  test("a task's error keeps its name, message, stack, fields and cause", async () => {
    const { error } = await run(({ resultStage }) => {
      function parseRow() {
        throw Object.assign(new Error("bad row", { cause: "why" }), { name: "RowError", code: "E_ROW" });
      }
      return resultStage({ name: "parse", partitions: 1, run: () => parseRow() });
    });
    expect(error.message).toBe('partition 0 of stage "parse" reached maxTaskFailures (4): bad row');
    expect(error.cause).toMatchObject({ name: "RowError", message: "bad row", code: "E_ROW" });
    expect(error.cause.stack).toMatch(/at parseRow/);
    expect(error.cause.cause.message).toBe("why");
  });

  test("a task that fails and then succeeds is retried alone", async () => {
    const { results, eventsOf } = await run(
      ({ resultStage }) => {
        let failures = 3;
        const run = async ({ partition }) =>
          partition === 50 && failures-- > 0 ? Promise.reject("flaky") : 1;
        return resultStage({ name: "flaky", partitions: 100, run });
      },
      { executors: 1 },
    );
    expect(results).toEqual(Array(100).fill(1));
    expect(eventsOf("taskFailed")).toHaveLength(3);
    expect(eventsOf("taskFinished")).toHaveLength(100);
  });

  test.each([
    [true, /crashed: stray/],
    [false, /a promise that nothing could settle/],
  ])("a task that never settles does not hang the job (stray error: %s)", async (stray, message) => {
    const { error } = await run(
      ({ resultStage, stray }) => {
        const run = () => new Promise(() => stray && Promise.reject(new Error("stray")));
        return resultStage({ name: "stuck", partitions: 1, run });
      },
      { params: { stray }, maxTaskFailures: 1 },
    );
    expect(error.message).toMatch(message);
  });

  test("an abort, or an error in onProgress, ends the job with that object", async () => {
    const reason = new Error("enough");
    const controller = new AbortController();
    const { signal } = controller;
    const abort = beforeSums(1, () => controller.abort(reason));
    expect((await run(sums, { signal, onProgress: abort })).error).toBe(reason);
    expect((await run(sums, { signal })).error).toBe(reason);
    expect((await run(sums, { onProgress: beforeSums(1, () => signal.throwIfAborted()) })).error).toBe(
      reason,
    );
  });
});

test.each(["baseline", "patched"])("the incident on %s", async (variant) => {
  const { results, error } = await run(
    ({ mapStage, resultStage }) => {
      const first = mapStage({ name: "first", partitions: 100, run: ({ partition }) => [[partition, 1]] });
      const middle = mapStage({
        name: "middle",
        partitions: 100,
        inputs: { first },
        run: ({ inputs }) => inputs.first,
      });
      return resultStage({
        name: "last",
        partitions: 1,
        inputs: { middle },
        run: ({ inputs }) => [...inputs.middle].length,
      });
    },
    {
      variant,
      onProgress({ type, stage, attempt, finished, executor }, executors) {
        if (type !== "taskFinished" || stage !== "middle" || attempt > 0 || executors.size > 2) return;
        if (finished === 5) process.kill(executors.get(executor).pid, "SIGKILL");
      },
    },
  );
  if (variant === "patched") expect(results).toEqual([100]);
  else
    expect(error.message).toMatch(/hung\. Stage 1 is "middle"\.\nStage 1\.1 waits for .*marked as finished/s);
});
