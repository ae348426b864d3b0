import { type AnyNode, parseExpressionAt } from "acorn";
import { ancestor } from "acorn-walk";

const OUT_OF_CONTEXT = {
  ecmaVersion: "latest",
  allowSuperOutsideMethod: true,
  allowImportExportEverywhere: true,
  checkPrivateFields: false,
} as const;

function parseFunction(text: string): AnyNode {
  try {
    return parseExpressionAt(`(${text})`, 0, OUT_OF_CONTEXT);
  } catch {
    // A method's text is an expression only within an object.
    return parseExpressionAt(`({${text}})`, 0, OUT_OF_CONTEXT);
  }
}

/** The variables that a function's text reads, each with the properties read from it: `a.b.c` is `[a, b, c]`. */
export function referencesIn(text: string): string[][] {
  const references: string[][] = [];
  ancestor(parseFunction(text), {
    Identifier({ name }, _state, ancestors) {
      const path = [name];
      for (let depth = ancestors.length - 2; depth >= 0; depth--) {
        const parent = ancestors[depth] as AnyNode;
        if (parent.type !== "MemberExpression" || parent.computed || parent.property.type !== "Identifier")
          break;
        path.push(parent.property.name);
      }
      references.push(path);
    },
  });
  return references;
}
