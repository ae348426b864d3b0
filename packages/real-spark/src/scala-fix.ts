import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { faultFolder, faultNamed } from "@stagelab/faults";
import { InputError } from "@stagelab/scheduler";
import { CORE_SCALA, type SparkSources } from "./sources.js";

/** One directive of a `fix.scala`, and the lines below it. docs/architecture.md describes the format. */
interface Edit {
  readonly fault: string;
  readonly action: string;
  readonly file: string;
  readonly method: string;
  /** Of the lines at which it acts. Without it, they are the whole method. */
  readonly hash: string | undefined;
  /** The words of that one line to replace, counted from 1. */
  readonly words: readonly number[] | undefined;
  readonly lines: readonly string[];
}

/** Lines from `start` up to `end` give way to `lines`. */
interface Splice {
  readonly start: number;
  readonly end: number;
  readonly lines: readonly string[];
}

const DIRECTIVE = /^(before|after|replace) (\w+)\.(\w+)(?: ([0-9a-f]{8}))?(?: words (\d+)-(\d+))?$/;
const MOST_LINES_HASHED = 4;

const fixFileOf = (id: string): string => join(faultFolder(id), "fix.scala");

export const hasScalaFix = (id: string): boolean => existsSync(fixFileOf(faultNamed(id).id));

export function parseFix(fault: string, text: string): { needs: string[]; edits: Edit[] } {
  const [needs, edits]: [string[], Edit[]] = [[], []];
  for (const block of text.split(/^\/\/ @/m).slice(1)) {
    const [directive = "", ...lines] = block.trimEnd().split(/\r?\n/);
    const [, action, file = "", method = "", hash, first, last] = DIRECTIVE.exec(directive) ?? [];
    if (directive.startsWith("needs ")) needs.push(directive.slice("needs ".length));
    else if (!action) throw new Error(`${fault}/fix.scala: "${directive}" is not a directive`);
    else
      edits.push({
        fault,
        action,
        file,
        method,
        hash,
        words: first ? [Number(first), Number(last)] : undefined,
        lines,
      });
  }
  return { needs, edits };
}

/** The edits of these faults' fixes, and of the fixes that those need. */
export function editsFor(ids: readonly string[]): Edit[] {
  const wanted = new Set(ids);
  const all: Edit[] = [];
  for (const id of wanted) {
    const { needs, edits } = parseFix(id, readFileSync(fixFileOf(id), "utf8"));
    for (const other of needs) wanted.add(other);
    all.push(...edits);
  }
  return all.sort((a, b) => a.fault.localeCompare(b.fault));
}

const hashOf = (lines: readonly string[]): string =>
  createHash("sha256").update(lines.join("").replace(/\s/g, "")).digest("hex").slice(0, 8);

/** Each place in the method that the edit may mean, as its first line and the line after its last. */
function placesOf({ method, hash }: Edit, lines: readonly string[]): [number, number][] {
  const start = lines.findIndex((line) => new RegExp(`^  (\\S.* )?def ${method}\\b`).test(line));
  if (start < 0) return [];
  // Spark indents the members of a class by two spaces.
  const next = lines.findIndex(
    (line, index) => index > start && /^ {0,2}\S/.test(line) && !/^ {2}\)/.test(line),
  );
  const end = lines[next]?.startsWith("  }")
    ? next + 1
    : lines.findIndex((line, index) => index > start && line === "");
  if (hash === undefined) return [[start, end]];
  const places: [number, number][] = [];
  for (let first = start; first < end; first++)
    for (let last = first; last < Math.min(end, first + MOST_LINES_HASHED); last++)
      if (lines[first] && lines[last] && hashOf(lines.slice(first, last + 1)) === hash)
        places.push([first, last + 1]);
  return places;
}

function spliceOf(edit: Edit, lines: readonly string[], origin: string): Splice {
  const [place, second] = placesOf(edit, lines);
  if (!place || second) {
    throw new InputError(
      `the fix for ${edit.fault} does not fit ${origin}, whose ${edit.file}.${edit.method} is not the one that it was written for`,
    );
  }
  const [start, end] = place;
  // What goes before a new paragraph of Spark's is a paragraph too.
  if (edit.action === "before")
    return { start, end: start, lines: lines[start - 1] === "" ? [...edit.lines, ""] : edit.lines };
  if (edit.action === "after") return { start: end, end, lines: edit.lines };
  if (!edit.words) return { start, end, lines: edit.lines };
  const [first = 0, last = 0] = edit.words;
  const words = new RegExp(`^(\\s*(?:\\S+\\s+){${first - 1}})(?:\\S+\\s+){${last - first}}\\S+`);
  const line = (lines[start] as string).replace(
    words,
    (_, kept: string) => kept + edit.lines.join("\n").trim(),
  );
  return { start, end, lines: line.split("\n") };
}

/** Each file that the edits change, by its path in Spark's tree. Throws if one of them finds no place. */
export function applyEdits(
  edits: readonly Edit[],
  sources: SparkSources,
): Map<string, { before: string; after: string }> {
  const files = new Map<string, { before: string; after: string }>();
  for (const file of [...new Set(edits.map((edit) => edit.file))].sort()) {
    const path = `${CORE_SCALA}org/apache/spark/${file === "MapOutputTracker" ? "" : "scheduler/"}${file}.scala`;
    const before = sources.read(path) ?? "";
    const lines = before.split("\n");
    const splices = edits
      .filter((edit) => edit.file === file)
      .map((edit) => spliceOf(edit, lines, sources.name));
    // From the end, so that each leaves the places of the others as they were.
    for (const { start, end, lines: added } of splices.sort((a, b) => b.start - a.start || b.end - a.end))
      lines.splice(start, end - start, ...added);
    files.set(path, { before, after: lines.join("\n") });
  }
  return files;
}
