import { pipeline } from "node:stream";
import { constants, createGunzip } from "node:zlib";
import { CutShort, decodeLz4, decodeLzf, decodeSnappy } from "./block-codecs.js";
import { decodeZstdAside } from "./zstd-thread.js";

/** The bytes stopped making sense. What came before them has been delivered. */
export class DecodeError extends Error {
  constructor(
    message: string,
    /** Whether a log that is still being written would end like this. */
    readonly mayBeOpen: boolean,
  ) {
    super(message);
  }
}

interface Codec {
  readonly name: string;
  readonly magic: string;
  decode(input: AsyncIterable<Buffer>): AsyncIterable<Uint8Array>;
}

const MAGIC_BYTES = 8;
/** A zip of a gzipped zstd log with UTF-16 inside is as far as anyone goes by accident. */
const MAX_LAYERS = 4;

function decodeGzip(input: AsyncIterable<Buffer>): AsyncIterable<Uint8Array> {
  const gunzip = createGunzip({ chunkSize: 16 * constants.Z_DEFAULT_CHUNK });
  // An error reaches the reader through `gunzip` itself.
  return pipeline(input, gunzip, () => {});
}

async function* decodeUtf16(input: AsyncIterable<Buffer>): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder("utf-16le");
  for await (const chunk of input) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}

function refuse(advice: string): Codec["decode"] {
  return () => {
    throw new Error(advice);
  };
}

const CODECS: readonly Codec[] = [
  { name: "zstd", magic: "\x28\xb5\x2f\xfd", decode: decodeZstdAside },
  // pzstd begins with a skippable frame.
  { name: "zstd", magic: "\x50\x2a\x4d\x18", decode: decodeZstdAside },
  { name: "lz4", magic: "LZ4Block", decode: decodeLz4 },
  { name: "snappy", magic: "\x82SNAPPY\0", decode: decodeSnappy },
  { name: "lzf", magic: "ZV\x01", decode: decodeLzf },
  { name: "lzf", magic: "ZV\0", decode: decodeLzf },
  { name: "gzip", magic: "\x1f\x8b", decode: decodeGzip },
  // What `kubectl logs > driver.log` writes in Windows PowerShell.
  { name: "UTF-16", magic: "\xff\xfe", decode: decodeUtf16 },
  { name: "zip", magic: "PK\x03\x04", decode: refuse("give the zip's own path, or unpack it") },
  { name: "bzip2", magic: "BZh", decode: refuse("unpack it first") },
  { name: "xz", magic: "\xfd7zXZ", decode: refuse("unpack it first") },
  { name: "lz4 frame", magic: "\x04\x22\x4d\x18", decode: refuse("unpack it first") },
];

async function* decodeWith(codec: Codec, input: AsyncIterable<Buffer>): AsyncGenerator<Uint8Array> {
  try {
    yield* codec.decode(input);
  } catch (error) {
    if (error instanceof DecodeError) throw error;
    if (error instanceof CutShort) throw new DecodeError(`the ${codec.name} data is cut short`, true);
    throw new DecodeError(`the ${codec.name} data cannot be read: ${(error as Error).message}`, false);
  }
}

/** Undoes any compression. It goes by content, since logs get renamed and standard input has no name. */
export async function* decode(input: AsyncIterable<Uint8Array>, layer = 0): AsyncGenerator<Buffer> {
  const iterator = input[Symbol.asyncIterator]();
  const head: Uint8Array[] = [];
  for (let bytes = 0; bytes < MAGIC_BYTES; ) {
    const next = await iterator.next();
    if (next.done) break;
    head.push(next.value);
    bytes += next.value.length;
  }
  const start = Buffer.concat(head);

  async function* whole(): AsyncGenerator<Buffer> {
    try {
      yield start;
      for await (const chunk of { [Symbol.asyncIterator]: () => iterator }) {
        yield Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
      }
    } finally {
      await iterator.return?.();
    }
  }

  const magic = start.toString("latin1", 0, MAGIC_BYTES);
  const codec = layer < MAX_LAYERS ? CODECS.find((codec) => magic.startsWith(codec.magic)) : undefined;
  yield* codec ? decode(decodeWith(codec, whole()), layer + 1) : whole();
}
