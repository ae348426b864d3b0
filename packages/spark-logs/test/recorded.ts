import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

export const fixture = (name) => join(import.meta.dirname, "fixtures", name);

/** `name` is a run and its kind of log, such as `hang-2.4.1.driver`. */
export const textOf = (name) => gunzipSync(readFileSync(fixture(`${name}.gz`))).toString();

export const linesOf = (name) => textOf(name).split("\n");

export const HANG = { kind: "stranded-partitions", stage: 1, attempt: 1, tasks: 14, stranded: [0, 3, 6, 9] };
