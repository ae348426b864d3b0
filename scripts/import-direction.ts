import { posix } from "node:path";
import ts from "typescript";

/** A package may import those in later layers. So nothing imports the first. */
const LAYERS = [
  /^(conformance|peers)$/,
  /^cli$/,
  /^real-spark$/,
  /^benchmarks$/,
  /^report$/,
  /^spark-logs$/,
  /^(simulator|runtime)$/,
  /^variants$/,
  /^faults$/,
  /^(baseline|fix-.*)$/,
  /^scheduler$/,
];
const SCOPE = "@stagelab/";

export interface SourceFile {
  readonly packageName: string;
  readonly packageFolder: string;
  readonly path: string;
  readonly text: string;
}

const layerOf = (name: string) => LAYERS.findIndex((layer) => layer.test(name.split("/")[1] ?? ""));
const importsOf = (text: string) => ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);

export function importProblems({ packageName, packageFolder, path, text }: SourceFile): string[] {
  if (layerOf(packageName) < 0)
    return [`${path}: ${packageName} has no layer in scripts/import-direction.ts`];
  const problems = importsOf(text).flatMap((specifier) => {
    if (specifier.startsWith(".")) {
      const inside = posix.join(path, "..", specifier).startsWith(`${packageFolder}/`);
      return inside ? [] : `${specifier} is outside its package`;
    }
    const allowed = !specifier.startsWith(SCOPE) || layerOf(specifier) > layerOf(packageName);
    return allowed ? [] : `${packageName} may not import ${specifier}`;
  });
  if (packageName.startsWith(`${SCOPE}fix-`)) {
    const compilerOptions = { module: ts.ModuleKind.ESNext, verbatimModuleSyntax: true };
    for (const specifier of importsOf(ts.transpileModule(text, { compilerOptions }).outputText)) {
      if (specifier.startsWith(SCOPE)) problems.push(`a fix may take only \`import type\` from ${specifier}`);
    }
  }
  return problems.map((problem) => `${path}: ${problem}`);
}
