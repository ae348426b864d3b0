import { on } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { CutShort } from "./block-codecs.js";
import { decodeZstd } from "./zstd.js";

/** What the thread sends. It is sent the next chunk of input, or null at the end, for each `wantsInput`. */
export type ThreadMessage =
  | { readonly type: "wantsInput" | "done" | "cutShort" }
  | { readonly type: "blocks"; readonly blocks: readonly Uint8Array[] }
  | { readonly type: "failed"; readonly message: string };

/** Less input is decoded in the time that a thread takes to start. */
const THREAD_WORTHY_BYTES = 2 ** 20;

/** Nothing if a bundler has left the thread's module behind. */
export function threadModule(name: string): string | undefined {
  try {
    return createRequire(import.meta.url).resolve(name);
  } catch {
    return undefined;
  }
}

async function* decodeOnThread(module: string, input: AsyncIterator<Buffer>): AsyncGenerator<Uint8Array> {
  const unread = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(module, { workerData: unread, execArgv: [] });
  try {
    for await (const [message] of on(worker, "message") as AsyncIterable<[ThreadMessage]>) {
      if (message.type === "blocks") {
        Atomics.sub(unread, 0, 1);
        Atomics.notify(unread, 0);
        yield* message.blocks;
      } else if (message.type === "wantsInput") worker.postMessage((await input.next()).value ?? null);
      else if (message.type === "done") return;
      else throw message.type === "failed" ? new Error(message.message) : new CutShort();
    }
  } finally {
    await worker.terminate();
  }
}

/** Decoding zstd takes longer than reading the events, so for a large log the two run side by side. */
export async function* decodeZstdAside(input: AsyncIterable<Buffer>): AsyncGenerator<Uint8Array> {
  const iterator = input[Symbol.asyncIterator]();
  const head: Buffer[] = [];
  let bytes = 0;
  async function* whole(): AsyncGenerator<Buffer> {
    yield* head;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  try {
    while (bytes <= THREAD_WORTHY_BYTES) {
      const next = await iterator.next();
      if (next.done) break;
      head.push(next.value);
      bytes += next.value.length;
    }
    const module = bytes > THREAD_WORTHY_BYTES ? threadModule("#zstd-worker") : undefined;
    yield* module ? decodeOnThread(module, whole()) : decodeZstd(whole());
  } finally {
    await iterator.return?.();
  }
}
