import { relative } from "node:path";
import { inspect } from "node:util";
import { FunctionInspector } from "./function-inspector.js";
import { OriginalSources } from "./original-source.js";
import { referencesIn } from "./references.js";

export interface PolicyCode {
  /** The policy as it was written, then each function, class and value that it uses. */
  readonly pieces: readonly string[];
  /** The same for two policies that have the same code and values, wherever each was written. */
  readonly identity: string;
}

/** The part of a path from the name of its package on, in a checkout or an installation. */
const IN_PACKAGE = /.*\/(?:packages|@stagelab)\/([^/]+\/src\/.*)/;
const MAX_VALUE_LENGTH = 200;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;
const written = (value: unknown): string =>
  inspect(value, {
    depth: 4,
    breakLength: Number.POSITIVE_INFINITY,
    maxArrayLength: null,
    maxStringLength: null,
  });

/** The core and other people's libraries are no part of a policy. */
function isLibrary(path: string | undefined): boolean {
  if (path === undefined) return false;
  const inPackage = IN_PACKAGE.exec(path)?.[1];
  return inPackage ? inPackage.startsWith("scheduler/") : path.includes("/node_modules/");
}

/** Follows a path such as `a.b.c` as far as it leads to code or data, and not into a built-in method. */
function follow([name, ...keys]: readonly string[], start: unknown): [name: string, value: unknown] {
  let found: [string, unknown] = [name as string, start];
  for (const key of keys) {
    const [path, value] = found;
    if (!isObject(value) || Array.isArray(value) || !(Object.hasOwn(value, key) || key === "default")) break;
    found = [`${path}.${key}`, value[key]];
  }
  return found;
}

/** Reads the code of policies, be they built in or from a user's module. */
export class PolicyReader {
  private readonly inspector = new FunctionInspector();
  private readonly sources = new OriginalSources();

  read(seam: string, policy: unknown): PolicyCode {
    const pieces = new Set<string>();
    const identity: string[] = [];
    // Grows as it is read.
    const functions = new Set<unknown>();
    const meet = (name: string, value: unknown): string[] => {
      if (typeof value === "function") {
        functions.add(value);
        return [];
      }
      if (isObject(value))
        for (const part of Object.values(value)) if (typeof part === "function") functions.add(part);
      const text = written(value);
      identity.push(text);
      return [`${name} = ${text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text}`];
    };

    for (const line of meet(seam, policy)) pieces.add(line);
    for (const target of functions) {
      const code = Function.prototype.toString.call(target);
      const references = code.endsWith("{ [native code] }") ? [] : referencesIn(code);
      const facts = this.inspector.inspect(target, new Set(references.map(([name]) => name as string)));
      const excerpt = facts && this.sources.excerptOf(code, facts);
      identity.push(code);
      if (target !== policy && (!excerpt || isLibrary(excerpt.path))) continue;
      if (!facts || !excerpt) {
        pieces.add(`// A bound or built-in function, whose code cannot be read\n${written(target)}`);
        continue;
      }
      const values = references
        .filter(([name]) => facts.captured.has(name as string))
        .flatMap((path) => meet(...follow(path, facts.captured.get(path[0] as string))));
      const { path, line, lines } = excerpt;
      const place =
        path === undefined ? [] : [`// ${IN_PACKAGE.exec(path)?.[1] ?? relative("", path)}:${line}`];
      pieces.add(
        [...place, ...lines, ...[...new Set(values)].map((value) => `// where ${value}`)].join("\n"),
      );
    }
    return { pieces: [...pieces], identity: identity.join("\n") };
  }

  close(): void {
    this.inspector.close();
  }
}
