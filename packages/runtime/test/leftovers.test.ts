import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { run, temporaryDirectory } from "./harness.js";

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

test("requests that tasks do not wait for are sent, and an open connection does not hold the job", async () => {
  const bodies = [];
  // It never answers, so the connections stay open.
  const server = createServer((request) => bodies.push(request.toArray())).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, "listening");
  await run(
    ({ resultStage, url }) => {
      const body = "x".repeat(8_000_000);
      const run = ({ partition }) => {
        if (partition === 0) fetch(url, { method: "POST", body });
        else process.getBuiltinModule("http").request(url, { method: "POST" }).end(body);
      };
      return resultStage({ name: "post", partitions: 2, run });
    },
    { params: { url: `http://127.0.0.1:${server.address().port}/` } },
  );
  expect((await Promise.all(bodies)).map((chunks) => Buffer.concat(chunks).length)).toEqual([8e6, 8e6]);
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
