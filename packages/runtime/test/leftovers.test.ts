import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import net from "node:net";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { project, run, temporaryDirectory } from "./harness.js";

test("files that tasks do not wait for are whole when the job resolves, and an interval does not hold it", async () => {
  const directory = temporaryDirectory();
  const { results } = await run(
    ({ resultStage, fs, directory }) => {
      const { createGzip } = process.getBuiltinModule("zlib");
      const { spawn } = process.getBuiltinModule("child_process");
      const text = "line\n".repeat(2_000_000);
      const ways = [
        (file) => fs.createWriteStream(file).end(text),
        (file) => fs.promises.writeFile(file, text),
        (file) => createGzip().end(text).pipe(fs.createWriteStream(file)),
        (file) => spawn("sh", ["-c", 'sleep 0.5; cat > "$0"', file]).stdin.end(text),
        (file) => process.on("exit", () => fs.writeFileSync(file, text)),
      ];
      const run = ({ partition }) => {
        setInterval(() => fs.appendFile(`${directory}/log`, ".", () => {}), 20);
        ways[partition](`${directory}/${partition}`);
      };
      return resultStage({ name: "write", partitions: ways.length, run });
    },
    { params: { directory } },
  );
  const files = results.map((_, partition) => readFileSync(`${directory}/${partition}`));
  expect(files.with(2, gunzipSync(files[2])).map(({ length }) => length)).toEqual(Array(5).fill(10_000_000));
});

test("a slow stream into a file is waited for, and a log that is never ended is not", async () => {
  const directory = temporaryDirectory();
  await run(
    ({ resultStage, fs, directory }) => {
      const { PassThrough, Readable, promises } = process.getBuiltinModule("stream");
      async function* slowly() {
        for (const digit of "123") yield await new Promise((resolve) => setTimeout(resolve, 300, digit));
      }
      function run({ partition }) {
        const log = new PassThrough();
        log.pipe(fs.createWriteStream(`${directory}/log`));
        setInterval(() => log.write("."), 20);
        const file = fs.createWriteStream(`${directory}/${partition}`);
        if (partition === 0) promises.pipeline(slowly, file);
        else Readable.from(slowly()).pipe(new PassThrough()).pipe(file);
      }
      return resultStage({ name: "copy", partitions: 2, run });
    },
    { params: { directory } },
  );
  expect([0, 1].map((name) => readFileSync(`${directory}/${name}`, "utf8"))).toEqual(["123", "123"]);
});

test("the writes of a large batch are whole before the next stage starts", async () => {
  const { results } = await run(
    ({ mapStage, resultStage, fs, directory }) => {
      const written = mapStage({
        name: "write",
        partitions: 300,
        run: ({ partition }) =>
          fs.createWriteStream(`${directory}/${partition}`).end("text") && [[0, partition]],
      });
      const run = ({ inputs }) =>
        [...inputs.written].map(([, name]) => fs.readFileSync(`${directory}/${name}`, "utf8"));
      return resultStage({ name: "read", partitions: 1, inputs: { written }, run });
    },
    { params: { directory: temporaryDirectory() } },
  );
  expect(results).toEqual([Array(300).fill("text")]);
});

async function listening(server) {
  onTestFinished(() => void server.close().closeAllConnections?.());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

/** Answers later than any fixed grace would allow for. */
const slowServer = (onBody = () => {}) =>
  listening(
    createServer(async (request, response) => {
      onBody(Buffer.concat(await request.toArray()));
      setTimeout(() => response.end("done"), 400);
    }),
  );

const slowEcho = () =>
  listening(
    net.createServer((socket) =>
      socket.on("error", () => {}).on("data", (data) => setTimeout(() => socket.write(data), 400)),
    ),
  );

test("large requests that tasks do not wait for are sent", async () => {
  const sizes = [];
  await run(
    ({ resultStage, url }) => {
      const body = "x".repeat(8_000_000);
      const run = ({ partition }) => {
        if (partition === 0) fetch(url, { method: "POST", body });
        else process.getBuiltinModule("http").request(url, { method: "POST" }).end(body);
      };
      return resultStage({ name: "post", partitions: 2, run });
    },
    { params: { url: `http://127.0.0.1:${await slowServer(({ length }) => sizes.push(length))}/` } },
  );
  expect(sizes).toEqual([8e6, 8e6]);
});

/** Runs one task that calls `leave`, and returns what was written to its file. */
async function leftBy(leave) {
  const file = `${temporaryDirectory()}/out`;
  const params = {
    file,
    leave: String(leave),
    url: `http://127.0.0.1:${await slowServer()}/`,
    port: await slowEcho(),
  };
  const { error } = await run(
    ({ resultStage, fs, leave, file, ...rest }) => {
      const save = (text) => fs.appendFileSync(file, String(text));
      const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
      const tools = { fs, file, save, sleep, node: process.getBuiltinModule, ...rest };
      const run = () => void new Function(`return ${leave}`)()(tools);
      return resultStage({ name: "leave", partitions: 1, run });
    },
    { params },
  );
  expect(error).toBeUndefined();
  return readFileSync(file, "utf8");
}

test.each(
  Object.entries({
    "http.get piped to a file": ({ node, fs, url, file }) =>
      node("http").get(url, (response) => response.pipe(fs.createWriteStream(file))),
    "a queue of fetches": async ({ url, save }) => {
      await (await fetch(url)).text();
      save(await (await fetch(url)).text());
    },
    "a queue of requests on an open connection": ({ node, port, save }) => {
      const socket = node("net").connect(port, "127.0.0.1");
      socket
        .on("data", (data) => (String(data) === "first" ? socket.write("done") : save(data)))
        .write("first");
    },
    "forEach(async …)": ({ sleep, save }) =>
      ["do", "ne"].forEach(async (part, index) => void save(await sleep(400 + 100 * index).then(() => part))),
    execFile: ({ node, save }) =>
      node("child_process").execFile("sh", ["-c", "sleep 0.5; printf done"], (_, text) => save(text)),
    "a Worker": ({ node, save }) =>
      new (node("worker_threads").Worker)(
        'setTimeout(() => require("worker_threads").parentPort.postMessage("done"), 500)',
        { eval: true },
      ).on("message", save),
    "an interval that clears itself": ({ save }) => {
      const parts = [..."done"];
      const pace = setInterval(() => (parts.length > 0 ? save(parts.shift()) : clearInterval(pace)), 150);
    },
    "work in the thread pool": ({ node, save }) =>
      node("crypto").pbkdf2("a", "b", 2e6, 8, "sha256", () => setTimeout(save, 50, "done")),
    "a child whose input is never ended": ({ node, file }) =>
      node("child_process").spawn("sh", ["-c", 'sort | tr -d "\\n" > "$0"', file]).stdin.write("ne\ndo\n"),
    "a forked child that is disconnected": ({ node, fs, file, save }) => {
      fs.writeFileSync(`${file}.cjs`, 'process.on("message", (text) => process.send(text))');
      const child = node("child_process").fork(`${file}.cjs`);
      child.on("message", (text) => save(text) ?? child.disconnect()).send("done");
    },
    "a request to a Worker that never exits": ({ node, save }) => {
      const source = `const port = require("worker_threads").parentPort;
      port.on("message", () => { port.postMessage("do"); setTimeout(() => port.postMessage("ne"), 1500); })`;
      new (node("worker_threads").Worker)(source, { eval: true }).on("message", save).postMessage("start");
    },
  }),
)("the job waits for %s", async (_, leave) => {
  expect(await leftBy(leave)).toBe("done");
});

test("a task is not done while its download is under way, so the loss of its executor loses nothing", async () => {
  let pid = 0;
  const port = await listening(
    createServer((_, response) => {
      if (pid === 0) response.end("done");
      else setTimeout(process.kill, 100, pid, "SIGKILL");
      pid = 0;
    }),
  );
  const file = `${temporaryDirectory()}/out`;
  const { eventsOf } = await run(
    ({ resultStage, fs, url, file }) => {
      const run = () =>
        void process
          .getBuiltinModule("http")
          .get(url, (response) => response.pipe(fs.createWriteStream(file)));
      return resultStage({ name: "download", partitions: 1, run });
    },
    {
      params: { url: `http://127.0.0.1:${port}/`, file },
      onProgress: (event) => {
        if (event.type === "executorStarted" && event.executor === "0") pid = event.pid;
      },
    },
  );
  expect([eventsOf("executorLost").length, readFileSync(file, "utf8")]).toEqual([1, "done"]);
});

test("a retry starts only when what the failed run left has ended", async () => {
  const file = `${temporaryDirectory()}/out`;
  await run(
    ({ resultStage, fs, file }) => {
      function run() {
        const isFirst = !fs.existsSync(file);
        fs.appendFileSync(file, isFirst ? "first " : "retry");
        if (!isFirst) return;
        setTimeout(() => fs.appendFileSync(file, "late "), 300);
        throw new Error("once");
      }
      return resultStage({ name: "flaky", partitions: 1, run });
    },
    { params: { file } },
  );
  expect(readFileSync(file, "utf8")).toBe("first late retry");
});

test("what would never end does not hold the job", async () => {
  const text = await leftBy(({ node, fs, file, port, save }) => {
    setInterval(() => {}, 10);
    node("http").createServer().listen(0, "127.0.0.1");
    node("dgram").createSocket("udp4").bind(0, "127.0.0.1");
    fs.watch(node("path").dirname(file), () => {});
    new MessageChannel().port1.on("message", () => {});
    node("net").connect(port, "127.0.0.1");
    node("net").connect(port, "127.0.0.1").on("data", save).write("done");
    node("child_process").spawn("cat").stdin.write("request");
    node("child_process").spawn("sleep", ["1000"]).unref();
  });
  expect(text).toBe("done");
});

test("a long wait says what it is for", () => {
  const { cwd } = project({
    "job.js": `import { spawn } from "node:child_process";
      import { defineJob, isExecutor, resultStage, runJob } from "@stagelab/runtime";
      const run = () => void spawn("sleep", ["5.5"]);
      const job = defineJob(import.meta.url, () => resultStage({ name: "slow", partitions: 1, run }));
      if (!isExecutor) await runJob(job);`,
  });
  const { status, stderr } = spawnSync(process.execPath, ["job.js"], { cwd, encoding: "utf8" });
  expect([status, stderr]).toEqual([0, expect.stringContaining('waiting for the child process "sleep 5.5"')]);
});

test("exit handlers run after a failure, also beside a task that is still running", async () => {
  const directory = temporaryDirectory();
  const { error } = await run(
    ({ resultStage, fs, directory }) => {
      async function run({ partition }) {
        process.on("exit", (code) => fs.writeFileSync(`${directory}/${partition}`, `status ${code}`));
        await new Promise((resolve) => setTimeout(resolve, partition === 0 ? 500 : 1e6));
        throw new Error("bad row");
      }
      return resultStage({ name: "log", partitions: 2, run });
    },
    { params: { directory }, maxTaskFailures: 1 },
  );
  expect(error.failure.kind).toBe("taskFailures");
  expect([0, 1].map((name) => readFileSync(`${directory}/${name}`, "utf8"))).toEqual([
    "status 1",
    "status 1",
  ]);
});

test("a pipe or a decompression that a task stops reading does not hold the job", async () => {
  const { results } = await run(({ resultStage }) => {
    const { createGunzip, gzipSync } = process.getBuiltinModule("zlib");
    async function run({ pipe }) {
      createGunzip().end(gzipSync(Buffer.alloc(10_000_000)));
      return (await pipe(Array(1_000_000).fill("line"), "cat")[Symbol.asyncIterator]().next()).value;
    }
    return resultStage({ name: "first line", partitions: 1, run });
  });
  expect(results).toEqual(["line"]);
});

test.each([
  ["the only task", 1, 0],
  ["one task of a large batch", 5000, 0],
  ["the last task, after a timer", 1, 20],
])("a rejected promise that %s leaves fails the job", async (_, partitions, delayMs) => {
  const { error } = await run(
    ({ resultStage, partitions, delayMs }) => {
      const reject = () => void Promise.reject(Object.assign(new Error("not saved"), { code: "E_SAVE" }));
      const run = ({ partition }) => {
        if (partition === partitions - 1) delayMs > 0 ? setTimeout(reject, delayMs) : reject();
      };
      return resultStage({ name: "save", partitions, run });
    },
    { params: { partitions, delayMs } },
  );
  expect(error.failure).toEqual({ kind: "uncaught" });
  expect(error.cause).toMatchObject({ message: "not saved", code: "E_SAVE" });
});

test("a write that fails after its task has returned is laid on that task", async () => {
  const { error } = await run(
    ({ resultStage, fs, directory }) => {
      const run = ({ partition }) =>
        void (partition === 777 && fs.createWriteStream(`${directory}/no/file`).end(""));
      return resultStage({ name: "save", partitions: 1000, run });
    },
    { params: { directory: temporaryDirectory() }, maxTaskFailures: 1 },
  );
  expect(error.message).toMatch(/partition 777 of stage "save" .* ENOENT/);
});
