// Values are encoded as a tag byte and a body. They come back as from `structuredClone`. `v8.serialize` is used only for
// rare leaves: it costs microseconds a call, and its bytes for one value vary with how V8 happens to hold that value,
// which would spoil the checksums of map outputs.
//
// A buffer of values ends with the shapes of its records, one to a line, and the length of that text.
export const UNDEFINED = 0;
export const NULL = 1;
export const TRUE = 2;
export const FALSE = 3;
export const INT32 = 4;
export const FLOAT64 = 5;
export const SHORT_LATIN1 = 6;
export const ASCII = 7;
export const UTF16 = 8;
export const BIGINT = 9;
/** The id of a shape, then a value for each of its keys. */
export const RECORD = 10;
export const ARRAY = 11;
/** An object, then a count of its fields, and the key and value of each. */
export const WITH_FIELDS = 12;
export const EMPTY_OBJECT = 13;
/** Holes alone, and a length. */
export const EMPTY_ARRAY = 14;
export const MAP = 15;
export const SET = 16;
export const DATE = 17;
export const ARRAY_BUFFER = 18;
/** The index of its class, then its bytes: an `ARRAY_BUFFER`, or a `REFERENCE` to one. */
export const VIEW = 19;
export const V8 = 20;
/** The nth object of this value, again. */
export const REFERENCE = 21;
/** An empty object with no prototype. */
export const BARE_OBJECT = 22;
/** The index of its class, then a count of its hidden fields, such as `stack`, and the key and value of each. */
export const ERROR = 23;
/** A long array of numbers: its length, then its items with no tags. */
export const INT32_ARRAY = 24;
export const FLOAT64_ARRAY = 25;

/** Added to the first tag of a value that holds a `REFERENCE`. */
export const HAS_REFERENCES = 128;

/** A value that cannot reach another process as it is. Running its task again would not help. */
export class UnsendableError extends TypeError {}
