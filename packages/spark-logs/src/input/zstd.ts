import { CutShort } from "./block-codecs.js";

/** libzstd fills an output buffer of one block at most. */
const BLOCK_BYTES = 128 * 1024;
const SMALLEST_FRAME_BYTES = 8;
/** An empty skippable frame, in two pieces. Its first byte makes the decoder give up the output that it holds. */
const FLUSH = [Uint8Array.of(0x50), Uint8Array.of(0x2a, 0x4d, 0x18, 0, 0, 0, 0)];

export async function* decodeZstd(input: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const { ZSTDDecoder } = await import("zstddec/stream");
  const decoder = new ZSTDDecoder();
  await decoder.init();

  // The decoder pulls its input synchronously, and yields at least once for each chunk. So it is only resumed
  // with a chunk in reserve, or once the input has ended.
  const reserve: Uint8Array[] = [];
  let emptyFramesPossible = 0;
  let lastBytes = 0;
  let isFlushing = false;
  function* chunks(): Generator<Uint8Array> {
    for (let chunk = reserve.shift(); chunk; chunk = reserve.shift()) {
      emptyFramesPossible = 2 + chunk.length / SMALLEST_FRAME_BYTES;
      yield chunk;
    }
    emptyFramesPossible = FLUSH.length;
    isFlushing = true;
    if (lastBytes === BLOCK_BYTES) yield* FLUSH;
  }
  const blocks = decoder.decodeStreaming(chunks());

  function nextBlock(): Uint8Array | undefined {
    let block: Uint8Array | undefined;
    try {
      block = blocks.next().value;
    } catch {
      throw new CutShort();
    }
    lastBytes = block?.length ?? 0;
    // zstddec does not check libzstd's result: on damaged data it yields nothing for ever.
    if (block?.length === 0 && --emptyFramesPossible < 0)
      throw isFlushing ? new CutShort() : new Error("a block is damaged, or needs a window above 128 MiB");
    return block;
  }

  for await (const chunk of input) {
    if (chunk.length > 0) reserve.push(chunk);
    while (reserve.length > 0) yield nextBlock() as Uint8Array;
  }
  for (let block = nextBlock(); block; block = nextBlock()) yield block;
}
