/** FNV-1a, mixed at the end because its low bits follow the low bits of the characters. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash ^ (hash >>> 15);
}

function mix(hash: number, word: number): number {
  const once = Math.imul(hash ^ word, 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 15), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** A call to `crc32` costs more than a small record does. */
export function hashBytes(view: DataView, start: number, end: number, seed: number): number {
  let hash = mix(seed, end - start);
  let at = start;
  for (; at + 4 <= end; at += 4) hash = mix(hash, view.getInt32(at, true));
  let rest = 1;
  for (; at < end; at++) rest = (rest << 8) | view.getUint8(at);
  return mix(hash, rest);
}
