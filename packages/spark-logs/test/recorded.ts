import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync, gunzipSync } from "node:zlib";

export const fixture = (name) => join(import.meta.dirname, "fixtures", name);

/** `name` is a run and its kind of log, such as `hang-2.4.1.driver`. */
export const textOf = (name) => gunzipSync(readFileSync(fixture(`${name}.gz`))).toString();

export const linesOf = (name) => textOf(name).split("\n");

let incidents: Record<string, string> | undefined;

/** A log of `incidents.json.br`, such as `skew-3.5.5.events`. Undefined if the run has none of that kind. */
export function incidentLog(name) {
  incidents ??= JSON.parse(brotliDecompressSync(readFileSync(fixture("incidents.json.br"))).toString());
  return incidents[name];
}

export const HANG = { kind: "stranded-partitions", stage: 1, attempt: 1, tasks: 14, stranded: [0, 3, 6, 9] };
