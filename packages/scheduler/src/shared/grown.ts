type Column = Int32Array | Float32Array | Float64Array | Uint8Array;

/** A longer copy of a typed array, by default twice as long. */
export function grown<Kind extends Column>(column: Kind, length = column.length * 2): Kind {
  const larger = new (column.constructor as new (length: number) => Kind)(length);
  larger.set(column);
  return larger;
}
