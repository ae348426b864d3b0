import { readFileSync } from "node:fs";
import { SourceMap, type SourceMapPayload, type SourceMapping } from "node:module";
import { isAbsolute } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { FunctionFacts, Position, Script } from "./function-inspector.js";

/** Whole lines of a file as its author wrote it. */
export interface Excerpt {
  /** Absent for code that came from no file. */
  readonly path: string | undefined;
  /** Counts from 1. */
  readonly line: number;
  readonly lines: readonly string[];
}

interface ReadMap {
  readonly map: SourceMap;
  /** The map's own getter would copy it. */
  readonly payload: SourceMapPayload;
}

const COMMENT = /^\s*(\/\/|\/\*|\*)/;
/** How far above a policy the call that it is given to may begin, for that call's comment to be about it. */
const CALL_REACH = 4;

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

function positionAt(text: string, offset: number): Position {
  const before = linesOf(text.slice(0, offset));
  return { line: before.length - 1, column: (before.at(-1) as string).length };
}

/** Where a function's first and last characters are in its script. */
function extentOf(code: string, { scriptText, position }: FunctionFacts): Position[] {
  let offset = 0;
  for (let line = 0; line < position.line; line++) offset = scriptText.indexOf("\n", offset) + 1;
  const start = scriptText.lastIndexOf(code, offset + position.column);
  return [positionAt(scriptText, start), positionAt(scriptText, start + code.length - 1)];
}

function commentAbove(lines: readonly string[], line: number): string[] {
  let first = line;
  while (COMMENT.test(lines[first - 1] ?? "")) first--;
  return lines.slice(first, line);
}

function dedented(lines: readonly string[]): string[] {
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent).replaceAll("\t", "  ").trimEnd());
}

function excerpt(path: string | undefined, text: string, first: number, last: number): Excerpt {
  const lines = linesOf(text.replace(/^\uFEFF/, ""));
  let comment = commentAbove(lines, first);
  if (comment.length === 0) {
    const statement = lines.findLastIndex((line, index) => index <= first && /^\S/.test(line));
    if (first - statement <= CALL_REACH && lines[statement]?.includes("("))
      comment = commentAbove(lines, statement);
  }
  return { path, line: first + 1, lines: [...dedented(comment), ...dedented(lines.slice(first, last + 1))] };
}

function urlOf({ url }: Script): URL | undefined {
  if (url.startsWith("file:")) return new URL(url);
  return isAbsolute(url) ? pathToFileURL(url) : undefined;
}

/** Finds functions in the files from which their scripts were compiled. */
export class OriginalSources {
  private readonly maps = new Map<Script, ReadMap | undefined>();

  excerptOf(code: string, facts: FunctionFacts): Excerpt {
    const url = urlOf(facts.script);
    const extent = extentOf(code, facts);
    if (!this.maps.has(facts.script)) this.maps.set(facts.script, readMap(facts.script.sourceMapURL, url));
    const { map, payload } = this.maps.get(facts.script) ?? {};
    const [first, last] = extent.map(
      ({ line, column }) => map?.findEntry(line, column) as SourceMapping | undefined,
    );
    const text =
      first?.originalSource && payload?.sourcesContent?.[payload.sources.indexOf(first.originalSource)];
    if (first && last && text) {
      return excerpt(
        fileURLToPath(new URL(first.originalSource, url)),
        text,
        first.originalLine,
        last.originalLine,
      );
    }
    const [from, to] = extent as [Position, Position];
    return excerpt(url && fileURLToPath(url), facts.scriptText, from.line, to.line);
  }
}

function readMap(address: string | undefined, script: URL | undefined): ReadMap | undefined {
  if (!address || !script) return undefined;
  const url = new URL(address, script);
  try {
    const text =
      url.protocol === "data:"
        ? Buffer.from(address.split(",")[1] ?? "", "base64").toString()
        : readFileSync(url, "utf8");
    const payload: SourceMapPayload = JSON.parse(text);
    return { map: new SourceMap(payload), payload };
  } catch {
    // A module may name a map that it does not ship. Its compiled code is then the best there is.
    return undefined;
  }
}
