import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fixPipe, PipeError, pipe } from "../src/index.js";
import {
  all,
  dir,
  endless,
  errorOf,
  eventually,
  expectGone,
  FAMILY,
  isRunning,
  never,
  sh,
} from "./helpers.js";

describe("lines", () => {
  test("any lines come back from cat, from either kind of input, every way of reading", async () => {
    const line = fc
      .oneof(fc.string({ maxLength: 30 }), fc.string({ unit: "grapheme" }))
      .map((text) => text.replace(/[\r\n\uFEFF]/g, ""));
    const property = fc.asyncProperty(
      fc.array(line),
      fc.integer({ min: 1, max: 2000 }),
      async (some, times) => {
        const lines = Array(times).fill(some).flat();
        const lazily = (async function* () {
          yield* lines;
        })();
        expect(await all(pipe(lines, "cat"))).toEqual(lines);
        const batches = await all(pipe(lazily, "cat").batches());
        expect(batches.flat()).toEqual(lines);
        const seen = [];
        await pipe(lines, "cat").forEachLine((line) => seen.push(line));
        expect(seen).toEqual(lines);
        expect(batches).not.toContainEqual([]);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  test("a BOM, CRLF, blank lines and a last line with no newline", async () => {
    expect(await all(sh([], String.raw`printf '\357\273\277a\r\n\r\nb\rc\n\nd'`))).toEqual([
      "a",
      "",
      "b\rc",
      "",
      "d",
    ]);
  });

  test("a character and a CRLF that are split across chunks", async () => {
    const script = String.raw`printf '\342\202'; sleep 0.1; printf '\254\r'; sleep 0.1; printf '\nb\n'`;
    expect(await all(sh([], script))).toEqual(["€", "b"]);
  });

  test.each([String.raw`a\377\n`, String.raw`a\342\202`])(
    "invalid UTF-8 on stdout is an error: %s",
    async (bytes) => {
      expect((await errorOf(pipe([], "printf", [bytes]))).failure).toEqual({ kind: "invalidUtf8" });
    },
  );

  test("invalid UTF-8 on stderr is not", async () => {
    const seen = [];
    const onStderr = (line) => seen.push(line);
    expect(await all(sh([], String.raw`printf 'a\377\r\nb' >&2; echo ok`, { onStderr }))).toEqual(["ok"]);
    expect(seen).toEqual(["a\uFFFD", "b"]);
  });

  test("the limit on a line is exact, and stops an endless one", async () => {
    const options = { maxLineLength: 3 };
    expect(await all(pipe([], "printf", ["abc\r\nabc"], options))).toEqual(["abc", "abc"]);
    for (const text of ["abcd\n", "a\nabcd"]) {
      expect((await errorOf(pipe([], "printf", [text], options))).failure).toEqual({
        kind: "lineTooLong",
        limit: 3,
      });
    }
    expect((await errorOf(pipe([], "cat", ["/dev/zero"]))).message).toMatch(/more than 67108864 characters/);
  });

  test("reads that overlap get the lines in order", async () => {
    const lines = pipe(["a", "b"], "cat")[Symbol.asyncIterator]();
    const results = await Promise.all([lines.next(), lines.next(), lines.next()]);
    expect(results.map(({ value }) => value)).toEqual(["a", "b", undefined]);
  });
});

describe("errors", () => {
  test("an input's error is the same object, and the child cannot commit", async () => {
    const error = new Error("fetch failed");
    async function* input() {
      yield "a";
      await eventually(() => expect(existsSync(join(dir, "started"))).toBe(true));
      throw error;
    }
    expect(await errorOf(sh(input(), "touch started; cat >/dev/null; touch committed", { cwd: dir }))).toBe(
      error,
    );
    await sleep(100);
    expect(existsSync(join(dir, "committed"))).toBe(false);
  });

  test.each([new Error("lost"), undefined])(
    "a silent child does not delay an input that throws %s",
    async (error) => {
      function* input() {
        yield "a";
        throw error;
      }
      expect(await errorOf(pipe(input(), "sleep", ["1000"]))).toBe(error);
    },
  );

  test("the next read throws, even with lines in hand and a failed child", async () => {
    let fail = (_) => {};
    const failed = new Promise((_, reject) => {
      fail = reject;
    });
    const input = { [Symbol.asyncIterator]: () => ({ next: () => failed }) };
    const lines = sh(input, String.raw`printf 'a\nb\n'; exit 3`)[Symbol.asyncIterator]();
    expect((await lines.next()).value).toBe("a");
    const error = new Error("lost");
    fail(error);
    await sleep(50);
    await expect(lines.next()).rejects.toBe(error);
  });

  test("the stderr handler's error is the same object, thrown or rejected", async () => {
    const error = new Error("bad line");
    const throwing = () => {
      throw error;
    };
    for (const onStderr of [throwing, async () => throwing()]) {
      expect(await errorOf(sh([], "echo x >&2; sleep 1000", { onStderr }))).toBe(error);
      expect(await errorOf(sh([], "printf x >&2", { onStderr }))).toBe(error);
    }
  });

  test("a failed child gives its output, then its command, status and the tail of its stderr", async () => {
    const seen = [];
    const read = async () => {
      for await (const line of sh([], "echo out; seq 100000 >&2; sleep 1000 & exit 3")) seen.push(line);
    };
    const error = await read().catch((error) => error);
    expect(seen).toEqual(["out"]);
    expect(error).toBeInstanceOf(PipeError);
    expect(error.message).toMatch(/^sh -c "echo out.*" exited with status 3\n.*\n100000$/s);
    expect(error.stderr).toHaveLength(4096);
  });

  test("a signal is named, and stderr's control characters stay text", async () => {
    const error = await errorOf(sh([], String.raw`printf '\033[2J' >&2; kill -TERM $$`));
    expect(error.message).toMatch(/was killed by SIGTERM\n\\x1b\[2J$/);
  });

  test("a command that cannot start says why", async () => {
    expect((await errorOf(pipe(["a"], "no-such-command"))).message).toMatch(
      /^no-such-command .*command not found/,
    );
    expect((await errorOf(pipe([], "cat", [], { cwd: join(dir, "gone") }))).message).toMatch(
      /gone, does not exist/,
    );
    expect((await errorOf(pipe([], dir))).message).toMatch(/permission denied/);
  });

  test("misuse is refused", async () => {
    expect(() => pipe("abc", "cat")).toThrow(/iterable of lines/);
    expect(() => pipe([], "cat", { cwd: dir })).toThrow(/options come fourth/);
    expect(() => pipe([], "cat", [], { maxLineLength: 0 })).toThrow(/maxLineLength/);
    expect((await errorOf(pipe([Buffer.from("a")], "cat"))).message).toMatch(/must be a string/);
    const output = pipe([], "cat");
    await all(output);
    expect(() => output.batches()).toThrow(/only once/);
  });
});

describe("flow", () => {
  test("a child that exits early is a success, and the input is closed", async () => {
    const { state, lines } = endless();
    expect(await all(pipe(lines, "head", ["-1"]))).toEqual(["line 0"]);
    expect(state.closed).toBe(true);
  });

  test("the input is closed when the command cannot start", async () => {
    const { state, lines } = endless();
    lines.next();
    await errorOf(pipe(lines, "no-such-command"));
    expect(state.closed).toBe(true);
  });

  test("no line of a readline input is lost before the first read", async () => {
    const input = createInterface(Readable.from(["a\nb\n"]));
    const output = pipe(input, "cat");
    await once(input, "close");
    expect(await all(output)).toEqual(["a", "b"]);
  });

  test("an early exit does not wait for an input that is stuck", async () => {
    async function* input() {
      yield "a";
      await never;
    }
    expect(await all(pipe(input(), "head", ["-1"]))).toEqual(["a"]);
  });

  test("a reader that stops holds the input back", async () => {
    const { state, lines } = endless();
    for await (const _ of pipe(lines, "cat")) {
      for (let before = -1; state.taken > before; await sleep(200)) {
        before = state.taken;
        expect(before).toBeLessThan(500_000);
      }
      break;
    }
    expect(state.closed).toBe(true);
  });

  test("a flood of stderr does not block", async () => {
    expect(await all(sh(["a"], "head -c 30000000 /dev/zero >&2; cat"))).toEqual(["a"]);
  });

  test("an input can wait for the answer to its last line", async () => {
    const answers = [];
    async function* input() {
      for (let count = 1; count <= 5; count++) {
        yield "a";
        yield "b";
        await eventually(() => expect(answers).toHaveLength(2 * count));
      }
    }
    for await (const line of pipe(input(), "cat")) answers.push(line);
    expect(answers.join("")).toBe("ab".repeat(5));
  });

  test("a slow synchronous input is answered while it runs", async () => {
    let taken = 0;
    function* input() {
      for (; taken < 1000; taken++) {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
        yield "a";
      }
    }
    for await (const _ of pipe(input(), "cat")) break;
    expect(taken).toBeLessThan(999);
  });

  test("arguments meet no shell, and env and cwd apply", async () => {
    expect(await all(pipe([], "echo", ["$HOME; `id` *"]))).toEqual(["$HOME; `id` *"]);
    const options = { cwd: dir, env: { WORD: "x", HOME: undefined } };
    expect(await all(sh([], 'echo "$WORD,$HOME,$PATH"; pwd', options))).toEqual([
      `x,,${process.env.PATH}`,
      dir,
    ]);
  });
});

describe("no process is left", () => {
  test("after a break", async () => {
    let pids = [];
    for await (const line of sh([], FAMILY)) {
      pids = line.split(" ");
      expect(pids.filter(isRunning)).toHaveLength(2);
      break;
    }
    await expectGone(pids);
  });

  test("after an abort, though nobody reads", async () => {
    const controller = new AbortController();
    const lines = sh([], FAMILY, { signal: controller.signal })[Symbol.asyncIterator]();
    const pids = (await lines.next()).value.split(" ");
    controller.abort();
    await expectGone(pids);
    await expect(lines.next()).rejects.toBe(controller.signal.reason);
    expect(await errorOf(pipe([], "cat", [], { signal: controller.signal }))).toBe(controller.signal.reason);
  });

  test.each(["exit", "SIGINT", "SIGKILL"])("after the parent's %s, and nothing is committed", async (how) => {
    const child = `sleep 1000 & echo "$$ $!"; cat >/dev/null; : > ${how}`;
    const parent = spawn(
      process.execPath,
      [
        "--input-type=module",
        "-e",
        `import { pipe } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url))};
         process.stdin.on("data", () => process.exit());
         async function* stuck() { await new Promise(() => {}); }
         for await (const line of pipe(stuck(), "sh", ["-c", ${JSON.stringify(child)}])) console.log(line);`,
      ],
      { cwd: dir },
    );
    const pids = String(await once(parent.stdout, "data"))
      .trim()
      .split(" ");
    if (how === "exit") parent.stdin.write("\n");
    else parent.kill(how);
    await expectGone(pids);
    expect(existsSync(join(dir, how))).toBe(false);
  });
});

test("the patch replaces only the pipe", () => {
  expect(fixPipe({ scheduling: 1, pipe: () => {} })).toEqual({ scheduling: 1, pipe });
});
