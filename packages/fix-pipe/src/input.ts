import { Interface } from "node:readline";
import { Readable } from "node:stream";
import { ChunkEncoder, type Encoder, HOW_TO_GET_LINES, type Item, LineEncoder } from "./encoders.js";
import { type Block, LineSplitter } from "./line-splitter.js";
import { utf8Decoder } from "./utf8.js";

/** What a pipe reads from, whatever it was given. */
export interface Input {
  readonly items: Iterable<Item> | AsyncIterable<Item>;
  readonly encoder: Encoder;
  /** The stream behind the items, which the pipe closes. */
  readonly stream: Readable | undefined;
  /** Why the input cannot be used. */
  readonly refusal?: TypeError | undefined;
}

async function* blocksOf(stream: Readable): AsyncGenerator<Block> {
  const advice = "To write its bytes as they are, set the option chunks: true";
  const decode = utf8Decoder((cause) => new TypeError(`a pipe's input is not UTF-8. ${advice}`, { cause }));
  const splitter = new LineSplitter();
  // A stream that has an encoding gives text, with its BOM still in place.
  for await (const chunk of stream)
    yield splitter.split(decode(typeof chunk === "string" ? Buffer.from(chunk) : chunk));
  decode();
  yield splitter.flush();
}

export function openInput(items: Input["items"], chunks: boolean): Input {
  const encoder = chunks ? new ChunkEncoder() : new LineEncoder();
  if (items instanceof Interface) {
    const { input } = items as Interface & { input: unknown };
    const stream = input instanceof Readable ? input : undefined;
    // It starts to read as soon as it is made, and keeps no line for a reader that comes later.
    const message = `this readline interface has begun to read, and may have dropped lines. ${HOW_TO_GET_LINES}`;
    return {
      items,
      encoder,
      stream,
      refusal: stream?.readableDidRead || stream?.readableEnded ? new TypeError(message) : undefined,
    };
  }
  if (!(items instanceof Readable)) return { items, encoder, stream: undefined };
  if (chunks || items.readableObjectMode) return { items, encoder, stream: items };
  return { items: blocksOf(items), encoder: new ChunkEncoder(), stream: items };
}
