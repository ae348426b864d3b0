import { readFileSync } from "node:fs";
import { sourcePath } from "@stagelab/faults";

const IMPORT = /^import [^;]*;\n/gm;
const MODIFIERS = /^\s*((export|const|class|function|async|private|readonly) )*/;
const COMMENT = /^\s*(\/\/|\/?\*)/;

/** A file of one of the packages, such as `baseline/src/pipe.ts`, without its imports. */
export const sourceOf = (path: string): string =>
  readFileSync(sourcePath(path), "utf8").replaceAll("\r", "").replace(IMPORT, "").trim();

/** The one declaration or statement that begins with this name, and the comment above it. */
function region(path: string, name: string): string {
  const lines = sourceOf(path).split("\n");
  const [start, ...others] = lines.flatMap((line, index) => {
    const code = line.replace(MODIFIERS, "");
    return code.startsWith(name) && !/^\w/.test(code.slice(name.length)) ? index : [];
  });
  if (start === undefined || others.length > 0) throw new Error(`${path} must have exactly one "${name}"`);
  const indent = (lines[start] as string).search(/\S/);
  // The formatter indents all of a declaration but its first line and its closing brackets.
  const isInside = (line: string): boolean =>
    /^\s*$/.test(line.slice(0, indent)) && /^([\s)\]}]|$)/.test(line.slice(indent));
  const end = lines.findIndex((line, index) => index > start && !isInside(line));
  const first = lines.findLastIndex((line, index) => index < start && !COMMENT.test(line)) + 1;
  const shown = lines.slice(first, end < 0 ? undefined : end).map((line) => line.slice(indent));
  return shown.join("\n").trimEnd();
}

/** These regions of a file, or all of it if none is named, under a comment that gives its path. */
export const excerpt = (path: string, names: readonly string[] = []): string =>
  `// ${path}\n${names.map((name) => region(path, name)).join("\n…\n") || sourceOf(path)}`;
