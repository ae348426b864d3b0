import { relative } from "node:path";
import { inspect } from "node:util";
import { FunctionInspector } from "./function-inspector.js";
import { OriginalSources } from "./original-source.js";
import { referencesIn } from "./references.js";

/** One function or class, as it was written. */
export interface Piece {
  readonly text: string;
  /** The texts of those that it names. */
  readonly uses: readonly string[];
}

export interface PolicyCode {
  /** The policy as it was written, then each function and class that it uses. */
  readonly pieces: readonly Piece[];
  /** The same for two policies that have the same code and values, wherever each was written. */
  readonly identity: string;
}

/** The part of a path from the name of its package on, in a checkout or an installation. */
const IN_PACKAGE = /.*\/(?:packages|@stagelab)\/([^/]+\/src\/.*)/;
const MAX_VALUE_LENGTH = 200;

const isFunction = (value: unknown): boolean => typeof value === "function";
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
    if (typeof policy !== "function") {
      return { pieces: [{ text: `${seam} = ${written(policy)}`, uses: [] }], identity: written(policy) };
    }
    const identity: string[] = [];
    // It grows as it is read.
    const functions = new Set<unknown>([policy]);
    const pieces = new Map<unknown, { text: string; used: unknown[] }>();
    for (const target of functions) {
      const { text, used, fingerprint, inLibrary } = this.readFunction(target);
      identity.push(fingerprint);
      if (inLibrary && target !== policy) continue;
      pieces.set(target, { text, used });
      for (const other of used) functions.add(other);
    }
    return {
      pieces: Array.from(pieces.values(), ({ text, used }) => ({
        text,
        uses: used.flatMap((other) => pieces.get(other)?.text ?? []),
      })),
      identity: identity.join("\n"),
    };
  }

  private readFunction(target: unknown): {
    text: string;
    used: unknown[];
    fingerprint: string;
    inLibrary: boolean;
  } {
    const code = Function.prototype.toString.call(target);
    const references = code.endsWith("{ [native code] }") ? [] : referencesIn(code);
    const facts = this.inspector.inspect(target, new Set(references.map(([name]) => name as string)));
    if (!facts) {
      const text = `// A bound or built-in function, whose code cannot be read\n${written(target)}`;
      return { text, used: [], fingerprint: text, inLibrary: false };
    }
    const values = new Map(
      references
        .filter(([name]) => facts.captured.has(name as string))
        .map((path) => follow(path, facts.captured.get(path[0] as string))),
    );
    const used = [...values.values()]
      .flatMap((value) => (isObject(value) ? Object.values(value) : [value]))
      .filter(isFunction);
    const data = [...values].flatMap(([name, value]) =>
      isFunction(value) ? [] : `// where ${name} = ${written(value)}`,
    );
    const { path, line, lines } = this.sources.excerptOf(code, facts);
    const place =
      path === undefined ? [] : [`// ${IN_PACKAGE.exec(path)?.[1] ?? relative("", path)}:${line}`];
    const shortened = data.map((text) =>
      text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text,
    );
    const text = [...place, ...lines, ...shortened].join("\n");
    return { text, used, fingerprint: [code, ...data].join("\n"), inLibrary: isLibrary(path) };
  }

  close(): void {
    this.inspector.close();
  }
}
