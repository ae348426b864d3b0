import lz4js from "lz4js";
import snappyjs from "snappyjs";
import xxhash from "xxhash-wasm";

/** The data ends inside a block. That is normal for a log that Spark still has open. */
export class CutShort extends Error {}

/** One of the Java libraries' containers, in which Spark writes its lz4, snappy and lzf logs. */
interface BlockFormat {
  /** The number of bytes that `sizeOf` reads. */
  readonly header: number;
  /** The size of the block that starts the buffer, with its header. */
  sizeOf(bytes: Buffer): number;
  decode(block: Buffer): Uint8Array;
}

/** Twice the largest block that lz4-java can write. */
const MAX_BLOCK_BYTES = 64 * 2 ** 20;
const NOTHING = new Uint8Array(0);

function check(condition: boolean, fault: string): void {
  if (!condition) throw new Error(fault);
}

async function* decodeBlocks(input: AsyncIterable<Buffer>, format: BlockFormat): AsyncGenerator<Uint8Array> {
  let held: Buffer[] = [];
  let heldBytes = 0;
  let needed = format.header;
  for await (const chunk of input) {
    held.push(chunk);
    heldBytes += chunk.length;
    if (heldBytes < needed) continue;
    let bytes = Buffer.concat(held);
    for (;;) {
      needed = bytes.length < format.header ? format.header : format.sizeOf(bytes);
      check(needed >= format.header && needed <= MAX_BLOCK_BYTES, "a block has an impossible length");
      if (bytes.length < needed) break;
      yield format.decode(bytes.subarray(0, needed));
      bytes = bytes.subarray(needed);
    }
    held = [bytes];
    heldBytes = bytes.length;
  }
  if (heldBytes > 0) throw new CutShort();
}

export async function* decodeLz4(input: AsyncIterable<Buffer>): AsyncGenerator<Uint8Array> {
  const { h32Raw } = await xxhash();
  const header = 21;
  yield* decodeBlocks(input, {
    header,
    sizeOf(bytes) {
      check(bytes.toString("latin1", 0, 8) === "LZ4Block", "a block lacks its header");
      return header + bytes.readUInt32LE(9);
    },
    decode(block) {
      const length = block.readUInt32LE(13);
      if (length === 0) return NOTHING;
      check(length <= MAX_BLOCK_BYTES, "a block has an impossible length");
      const stored = block.readUInt8(8) >> 4 === 1;
      const text = stored ? block.subarray(header) : Buffer.allocUnsafe(length);
      if (!stored) lz4js.decompressBlock(block, text, header, block.length - header, 0);
      check((h32Raw(text, 0x9747b28c) & 0xfffffff) === block.readInt32LE(17), "a block fails its checksum");
      return text;
    },
  });
}

export function decodeSnappy(input: AsyncIterable<Buffer>): AsyncGenerator<Uint8Array> {
  const isStreamHeader = (bytes: Buffer): boolean => bytes.toString("latin1", 0, 4) === "\x82SNA";
  return decodeBlocks(input, {
    header: 4,
    sizeOf: (bytes) => (isStreamHeader(bytes) ? 16 : 4 + bytes.readUInt32BE(0)),
    decode: (block) =>
      isStreamHeader(block) ? NOTHING : snappyjs.uncompress(block.subarray(4), MAX_BLOCK_BYTES),
  });
}

/** LZF is runs of literals and references back into the output. No maintained package decodes it. */
function expandLzf(data: Buffer, length: number): Buffer {
  const text = Buffer.allocUnsafe(length);
  let written = 0;
  for (let read = 0; read < data.length && written < length; ) {
    const control = data[read++] as number;
    if (control < 32) {
      for (const end = read + control + 1; read < end; ) text[written++] = data[read++] as number;
      continue;
    }
    const run = control >> 5 === 7 ? 9 + (data[read++] as number) : 2 + (control >> 5);
    let from = written - (((control & 31) << 8) | (data[read++] as number)) - 1;
    check(from >= 0, "a block refers to data before its start");
    for (const end = written + run; written < end; ) text[written++] = text[from++] as number;
  }
  check(written === length, "a block has the wrong length");
  return text;
}

export function decodeLzf(input: AsyncIterable<Buffer>): AsyncGenerator<Uint8Array> {
  return decodeBlocks(input, {
    header: 5,
    sizeOf(bytes) {
      check(bytes.toString("latin1", 0, 2) === "ZV", "a block lacks its header");
      return (bytes[2] === 0 ? 5 : 7) + bytes.readUInt16BE(3);
    },
    decode: (block) =>
      block[2] === 0 ? block.subarray(5) : expandLzf(block.subarray(7), block.readUInt16BE(5)),
  });
}
