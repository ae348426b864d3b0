export type Fields = Readonly<Record<string, unknown>>;
/** `event` may lack what `jsonOf` trims, and `line` has all of it. */
export type Handlers = Record<string, (event: Fields, line: Buffer) => void>;

/** The event lacks a field that every release writes. */
export class Malformed extends Error {}

export const fields = (value: unknown): Fields =>
  typeof value === "object" && value !== null ? (value as Fields) : {};
export const list = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);
export const text = (value: unknown): string => (typeof value === "string" ? value : "");
export const time = (value: unknown): number => (typeof value === "number" && value > 0 ? value : Number.NaN);

export function whole(value: unknown, most = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most) return value as number;
  throw new Malformed();
}
