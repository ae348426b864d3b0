import { isAscii } from "node:buffer";

/** Decodes one stream chunk by chunk, and drops its BOM. A last call with no bytes throws if it ends inside a character. */
export function utf8Decoder(invalid: (cause: unknown) => Error): (bytes?: Buffer) => string {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let betweenCharacters = false;
  return (bytes) => {
    // ASCII needs no decoding. The decoder must still see the first chunk, to know that a later BOM is text.
    if (bytes && betweenCharacters && isAscii(bytes)) return bytes.toString("latin1");
    betweenCharacters = bytes !== undefined && isAscii(bytes.subarray(-1));
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch (cause) {
      throw invalid(cause);
    }
  };
}
