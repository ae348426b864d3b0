import { getEventListeners, once } from "node:events";
import { createReadStream, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { PipeError, pipe } from "../src/index.js";
import { all, dir, endless, errorOf, eventually, expectGone, FAMILY, never, sh } from "./helpers.js";

const many = Array.from({ length: 200_000 }, (_, index) => `line ${index}`);
const linesIn = (file) => readFileSync(join(dir, file), "utf8").split("\n").length - 1;

describe("what is not a line is refused", () => {
  test.each(["a\nb", "\n", `${"long".repeat(20)}\n`, "é\n"])("the item %j", async (item) => {
    const error = await errorOf(pipe(["fine", item], "sort"));
    expect(error).toBeInstanceOf(TypeError);
    expect(error.message).toMatch(/newline.*give the Node stream itself/);
  });

  test("half of a character", async () => {
    expect((await errorOf(pipe(["😀".slice(0, 1)], "cat"))).message).toMatch(/surrogate/);
  });
});

describe("the lines of a file", () => {
  const file = join(dir, "lines");
  const lines = [...many, "é😀", "x".repeat(200_000), "last"];
  writeFileSync(file, `\ufeff${lines.join("\r\n")}`);
  const readline = (input) => createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY });

  test.each([undefined, "utf8"])(
    "all arrive from its stream, however late, with the encoding %s",
    async (encoding) => {
      const stream = createReadStream(file, encoding);
      await sleep(50);
      expect((await all(pipe(stream, "cat"))).join("\n")).toBe(lines.join("\n"));
      expect(await all(pipe(createReadStream(file, encoding), "grep", ["-cx", "line 0"]))).toEqual(["1"]);
      expect(await all(pipe(Readable.from(["a", "b"]), "cat"))).toEqual(["a", "b"]);
    },
  );

  test.each([
    ["a stream", (stream) => stream],
    ["readline", readline],
  ])("given as %s, it is closed after head -1", async (_, wrap) => {
    const stream = createReadStream(file);
    expect(await all(pipe(wrap(stream), "head", ["-1"]))).toHaveLength(1);
    await eventually(() => expect(stream.closed).toBe(true));
  });

  test("closing a stream that is waiting for more is no error", async () => {
    const stream = new Readable({ read() {} });
    stream.push("first\n");
    expect(await all(pipe(stream, "head", ["-1"]))).toEqual(["first"]);
  });

  test("a readline interface that has dropped some is refused", async () => {
    const stream = createReadStream(file);
    const late = readline(stream);
    await once(late, "line");
    expect((await errorOf(pipe(late, "cat"))).message).toMatch(/may have dropped lines.*createReadStream/);
    expect(stream.destroyed).toBe(true);
  });

  test("bytes that are not UTF-8 are refused", async () => {
    const latin1 = Readable.from([Buffer.from("été\n", "latin1")], { objectMode: false });
    expect((await errorOf(pipe(latin1, "cat"))).message).toMatch(/not UTF-8.*chunks: true/);
  });
});

test("with the option chunks, text and bytes are written as they are", async () => {
  const chunks = (input) => pipe(input, "cat", [], { chunks: true });
  writeFileSync(join(dir, "many"), many.join("é\n"));
  for (const encoding of [undefined, "utf8"])
    expect((await all(chunks(createReadStream(join(dir, "many"), encoding)))).join("\n")).toBe(
      many.join("é\n"),
    );
  function* refilled() {
    const bytes = Buffer.alloc(1);
    for (const letter of "ab") yield* ["\n", bytes.fill(letter), "."];
  }
  expect(await all(chunks(refilled()))).toEqual(["", "a.", "b."]);
  expect((await errorOf(chunks([1]))).message).toMatch(/string or a Uint8Array/);
  expect((await errorOf(chunks(createReadStream(join(dir, "gone"))))).code).toBe("ENOENT");
});

test("ASCII between chunks hides no broken character, and only a leading BOM is dropped", async () => {
  const inChunks = (...parts) => sh([], parts.map((part) => `printf '${part}'`).join("; sleep 0.1; "));
  expect((await errorOf(inChunks("a", "\\342", "b", "\\202\\254"))).failure).toEqual({ kind: "invalidUtf8" });
  expect(await all(inChunks("a", "\\357\\273\\277b"))).toEqual(["a\uFEFFb"]);
});

describe("as in a shell", () => {
  test("success kills nothing that is still at work", async () => {
    const script = "tee >(exec >sorted 2>/dev/null; sort | (sleep 0.3; cat))";
    expect((await all(pipe(many, "bash", ["-c", script], { cwd: dir }))).length).toBe(many.length);
    await eventually(() => expect(linesIn("sorted")).toBe(many.length));
  });

  test.each([
    ["setsid", "wc", "-l"],
    ["sh", "-c", "exec 3<&0; wc -l <&3 &"],
  ])("a descendant gets the whole input: %s %s %s", async (command, ...args) => {
    expect((await all(pipe(many, command, args))).map(Number)).toEqual([many.length]);
  });

  test("so does one that holds no output, from a slow input", async () => {
    async function* slow() {
      await sleep(200);
      yield* many;
    }
    expect(await all(sh(slow(), "exec 3<&0; cat <&3 >copy 2>&1 &", { cwd: dir }))).toEqual([]);
    await eventually(() => expect(linesIn("copy")).toBe(many.length));
  });

  test("an input that fails after the child's exit is still an error", async () => {
    const error = new Error("lost");
    async function* failing() {
      await sleep(200);
      yield "a";
      throw error;
    }
    expect(await errorOf(sh(failing(), "exec 3<&0; cat <&3 >/dev/null 2>&1 &"))).toBe(error);
  });
});

describe("a pipe that was never read closes its input", () => {
  const ways = {
    "an abort": (_, controller) => controller.abort(),
    "return() on its lines": (output) => output[Symbol.asyncIterator]().return(),
    "return() on its batches": (output) => output.batches()[Symbol.asyncIterator]().return(),
  };

  test.each(Object.keys(ways))("on %s", async (way) => {
    const { state, lines } = endless();
    lines.next();
    const stream = Readable.from(["a"]);
    for (const input of [lines, stream]) {
      const controller = new AbortController();
      await ways[way](pipe(input, "cat", [], { signal: controller.signal }), controller);
      expect(getEventListeners(controller.signal, "abort")).toEqual([]);
    }
    expect([state.closed, stream.destroyed]).toEqual([true, true]);
  });

  test("when its signal has already aborted", () => {
    const stream = Readable.from(["a"]);
    pipe(stream, "cat", [], { signal: AbortSignal.abort() });
    expect(stream.destroyed).toBe(true);
  });
});

test("return() ends a read that waits, so a pipe that feeds another is killed with it", async () => {
  await expectGone((await all(pipe(sh([], FAMILY), "head", ["-1"])))[0].split(" "));
  const lines = pipe({ [Symbol.asyncIterator]: () => ({ next: () => never }) }, "cat")[
    Symbol.asyncIterator
  ]();
  const waiting = lines.next();
  await sleep(50);
  await lines.return();
  expect((await waiting).done).toBe(true);
});

test("an error in closing the input reaches a reader that breaks", async () => {
  const error = new Error("cannot close");
  const input = {
    [Symbol.iterator]: () => ({ next: () => ({ value: "a" }), return: () => Promise.reject(error) }),
  };
  const read = async () => {
    for await (const _ of pipe(input, "cat")) break;
  };
  await expect(read()).rejects.toBe(error);
});

test("forEachLine waits for a promise, and its error kills the child", async () => {
  const seen = [];
  await pipe(["30", "0"], "cat").forEachLine((line) => sleep(Number(line)).then(() => seen.push(line)));
  expect(seen).toEqual(["30", "0"]);
  const pids = await sh([], FAMILY)
    .forEachLine((line) => Promise.reject(line.split(" ")))
    .catch((thrown) => thrown);
  await expectGone(pids);
});

test.each([
  [{ sginal: undefined }, /"sginal" is not an option.*signal/],
  [{ signal: new AbortController() }, /signal must be an AbortSignal/],
  [{ onStderr: process.stderr }, /onStderr must be a function/],
  [{ env: ["A=1"] }, /env must be/],
  [{ env: { A: null } }, /env must be/],
  [{ cwd: "" }, /cwd must be/],
  [{ successCodes: 1 }, /such as \[0, 1\]/],
])("a bad option is a TypeError (%#)", (options, message) => {
  expect(() => pipe([], "cat", [], options)).toThrow(
    expect.objectContaining({ name: "TypeError", message: expect.stringMatching(message) }),
  );
});

test("so is an argument that is no word", () => {
  expect(() => pipe([], "rm", [undefined])).toThrow(/must be strings, and one is undefined/);
});

test.each([
  ["cat", [], { cwd: import.meta.filename }, "is not a directory"],
  ["echo", ["x".repeat(3_000_000)], {}, "are too long"],
  ["echo", ["a\0b"], {}, "null bytes"],
  [join(import.meta.filename, "x"), [], {}, "command not found"],
])(
  "whatever stops a command from starting is a short PipeError (%#)",
  async (command, args, options, reason) => {
    const error = await errorOf(pipe([], command, args, options));
    expect(error).toBeInstanceOf(PipeError);
    expect(error.failure).toEqual({ kind: "notStarted", reason: expect.stringContaining(reason) });
    expect(error.message.length).toBeLessThan(2000);
  },
);

test("successCodes names the exit codes that count as success", async () => {
  const options = { successCodes: [0, 1] };
  expect(await all(pipe(["a"], "grep", ["b"], options))).toEqual([]);
  expect((await errorOf(pipe(["a"], "grep", ["b"]))).failure).toEqual({ kind: "exited", status: 1 });
  expect((await errorOf(pipe(["a"], "grep", ["["], options))).failure).toEqual({ kind: "exited", status: 2 });
});
