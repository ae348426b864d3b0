import { type Debugger, type Runtime, Session } from "node:inspector";

export interface Position {
  /** Both count from 0. */
  readonly line: number;
  readonly column: number;
}

export interface Script {
  readonly url: string;
  readonly sourceMapURL?: string | undefined;
}

export interface FunctionFacts {
  readonly script: Script;
  /** Of its parameters, or of its `class` keyword or constructor: somewhere within its text. */
  readonly position: Position;
  readonly scriptText: string;
  /** The values that it closes over, of the names asked for. */
  readonly captured: ReadonlyMap<string, unknown>;
}

/** The protocol speaks only of remote objects. Values pass to and from it through this global. */
const SLOT = "__stagelabInspected";
const globals = globalThis as Record<string, unknown>;

/** Asks V8 what the language hides: where a function was written, and what it closes over. It opens no port. */
export class FunctionInspector {
  private readonly session = new Session();
  private readonly scripts = new Map<string, Script>();
  private readonly texts = new Map<string, string>();

  constructor() {
    this.session.connect();
    this.session.on("Debugger.scriptParsed", ({ params }) => this.scripts.set(params.scriptId, params));
    this.post("Debugger.enable", {});
  }

  /** A built-in or bound function has no facts. */
  inspect(target: unknown, names: ReadonlySet<string>): FunctionFacts | undefined {
    globals[SLOT] = target;
    const { result } = this.post<Runtime.EvaluateReturnType>("Runtime.evaluate", { expression: SLOT });
    const { internalProperties = [] } = this.propertiesOf(result);
    const internal = (name: string) => internalProperties.find((property) => property.name === name)?.value;
    const location: Debugger.Location | undefined = internal("[[FunctionLocation]]")?.value;
    const script = location && this.scripts.get(location.scriptId);
    if (!script) return undefined;

    const captured = new Map<string, unknown>();
    // Scopes run from the innermost outwards.
    for (const { value: scope } of this.propertiesOf(internal("[[Scopes]]")).result) {
      if (scope?.subtype !== "internal#scope" || scope.description === "Global") continue;
      for (const { name, value } of this.propertiesOf(scope).result) {
        if (value && names.has(name) && !captured.has(name)) captured.set(name, this.valueOf(value));
      }
    }
    const position = { line: location.lineNumber, column: location.columnNumber ?? 0 };
    return { script, position, scriptText: this.textOf(location.scriptId), captured };
  }

  close(): void {
    delete globals[SLOT];
    this.session.disconnect();
  }

  /** A session in the same thread answers at once. */
  private post<Answer>(method: string, parameters: object): Answer {
    let answer: unknown;
    let failure: Error | null = null;
    this.session.post(method, parameters, (error, result) => {
      [failure, answer] = [error, result];
    });
    if (failure) throw failure;
    return answer as Answer;
  }

  private propertiesOf(object: Runtime.RemoteObject | undefined): Runtime.GetPropertiesReturnType {
    if (!object) return { result: [] };
    return this.post("Runtime.getProperties", { objectId: object.objectId, ownProperties: true });
  }

  private valueOf({ objectId, value, unserializableValue }: Runtime.RemoteObject): unknown {
    if (!objectId) return unserializableValue ? Number(unserializableValue.replace(/n$/, "")) : value;
    const functionDeclaration = `function () { "use strict"; globalThis.${SLOT} = this; }`;
    this.post("Runtime.callFunctionOn", { objectId, functionDeclaration });
    return globals[SLOT];
  }

  private textOf(scriptId: string): string {
    const text =
      this.texts.get(scriptId) ??
      this.post<Debugger.GetScriptSourceReturnType>("Debugger.getScriptSource", { scriptId }).scriptSource;
    this.texts.set(scriptId, text);
    return text;
  }
}
