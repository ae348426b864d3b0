import { on } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { CutShort } from "./input/block-codecs.js";
import { decodeZstd } from "./input/zstd.js";
import type { ThreadMessage } from "./input/zstd-thread.js";

const BATCH_BYTES = 2 ** 20;
const MAX_UNREAD_BATCHES = 8;

const port = parentPort as MessagePort;
/** The batches that the reader has not taken yet. */
const unread = workerData as Int32Array;
const send = (message: ThreadMessage, transfer?: ArrayBuffer[]): void => port.postMessage(message, transfer);

async function* input(): AsyncGenerator<Uint8Array> {
  const chunks = on(port, "message");
  send({ type: "wantsInput" });
  for await (const [chunk] of chunks) {
    if (chunk === null) return;
    send({ type: "wantsInput" });
    yield chunk;
  }
}

let blocks: Uint8Array[] = [];
let bytes = 0;

function sendBlocks(): void {
  Atomics.wait(unread, 0, MAX_UNREAD_BATCHES);
  Atomics.add(unread, 0, 1);
  send(
    { type: "blocks", blocks },
    blocks.map(({ buffer }) => buffer as ArrayBuffer),
  );
  blocks = [];
  bytes = 0;
}

let ending: ThreadMessage = { type: "done" };
try {
  for await (const block of decodeZstd(input())) {
    blocks.push(block);
    bytes += block.length;
    if (bytes >= BATCH_BYTES) sendBlocks();
  }
} catch (error) {
  ending =
    error instanceof CutShort ? { type: "cutShort" } : { type: "failed", message: (error as Error).message };
}
sendBlocks();
send(ending);
