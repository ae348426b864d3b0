/** A place in a Scala file where a bug can be planted: the text from `start` up to `end`. */
export interface Site {
  readonly path: string;
  readonly kind: "negate" | "drop";
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly method: string;
}

/** An assignment, a call or a bare `return`, at the start of a line. */
const STATEMENT = /^ {4,}(?=return$|[a-z][\w.]*(?:\(| (?:[-+]{0,2}=) ))/gm;
const NOT_A_PLAIN_STATEMENT = /^(log[A-Z]|this\(|assert\b|require\b|if\b|for\b|while\b)/;

/** The same text with comments and strings blanked out, so that no bracket or keyword in them is taken for code. */
const codeOf = (text: string): string =>
  text.replace(/\/\*[\s\S]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"/g, (found) =>
    found.replace(/[^\n]/g, found[0] === '"' ? '"' : " "),
  );

/** The first index from `start` that is outside all brackets opened since, and for which `isEnd` holds. */
function endOf(code: string, start: number, isEnd: (character: string) => boolean): number {
  for (let index = start, depth = 0; index < code.length; index++) {
    const character = code[index] as string;
    if (depth === 0 && isEnd(character)) return index;
    depth += Number("({[".includes(character)) - Number(")}]".includes(character));
  }
  return code.length;
}

/** False for a line that is only a part of a statement, such as an argument or the first link of a chain. */
function standsAlone(code: string, start: number, end: number): boolean {
  const [before, statement] = [code.slice(0, start).trimEnd(), code.slice(start, end).trimEnd()];
  const isBalanced = statement.split("(").length === statement.split(")").length;
  return (
    isBalanced &&
    /(=>|[{}\w)\]"])$/.test(before) &&
    /[\w)}"]$/.test(statement) &&
    !/^\s*[.)]/.test(code.slice(end, end + 80))
  );
}

/** Every condition of an `if`, and every statement that is not a log line or an assertion. */
export function sitesIn(path: string, text: string): Site[] {
  const code = codeOf(text);
  const siteAt = (kind: Site["kind"], start: number, end: number): Site => {
    const before = code.slice(0, start);
    const method = [...before.matchAll(/^ {2}\S.*?\bdef (\w+)|^ {2}def (\w+)/gm)].at(-1);
    return {
      path,
      kind,
      start,
      end,
      line: before.split("\n").length,
      method: method?.[1] ?? method?.[2] ?? "",
    };
  };
  const sites: Site[] = [];
  for (const { index, 0: found } of code.matchAll(/\bif \(/g)) {
    const start = index + found.length;
    const end = endOf(code, start, (character) => character === ")");
    // In a guard such as `if (a || b) && c`, the brackets hold only a part of the condition.
    if (!/^\) *[&|=<>]/.test(code.slice(end, end + 8))) sites.push(siteAt("negate", start, end));
  }
  for (const { index, 0: indent } of code.matchAll(STATEMENT)) {
    const start = index + indent.length;
    const end = endOf(code, start, (character) => character === "\n");
    if (!NOT_A_PLAIN_STATEMENT.test(code.slice(start, end)) && standsAlone(code, start, end))
      sites.push(siteAt("drop", start, end));
  }
  return sites.sort((a, b) => a.start - b.start);
}

export function withBug(text: string, { kind, start, end }: Site): string {
  return text.slice(0, start) + (kind === "negate" ? `!(${text.slice(start, end)})` : "()") + text.slice(end);
}

/** Each site first calls `Probe.reach` with its number. */
export function withProbes(text: string, sites: readonly Site[], numberOf: (site: Site) => number): string {
  const insertions = sites.flatMap((site): [number, string][] => {
    const call = `Probe.reach(${numberOf(site)});`;
    return site.kind === "drop"
      ? [[site.start, call]]
      : [
          [site.start, `{${call} (`],
          [site.end, ")}"],
        ];
  });
  return insertions
    .sort(([a], [b]) => b - a)
    .reduce((probed, [index, code]) => probed.slice(0, index) + code + probed.slice(index), text);
}
