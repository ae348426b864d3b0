import { InputError } from "@stagelab/scheduler";
import { applyPatch, parsePatch, reversePatch, type StructuredPatch } from "diff";
import { CORE_SCALA, type SparkSources } from "./sources.js";

const TESTS_AND_DOCS = /(^|\/)(src\/test|docs|tests?)\/|\.md$/;
const NO_FILE = "/dev/null";

export interface Diff {
  /** The changes to spark-core's Scala, each with its file's path from the top of Spark's tree. */
  readonly files: readonly (StructuredPatch & { readonly path: string })[];
  /** The other files that it changes, apart from tests and docs. */
  readonly passedOver: readonly string[];
}

export function parseDiff(name: string, text: string): Diff {
  let patches: StructuredPatch[];
  try {
    patches = parsePatch(text).filter(({ newFileName }) => newFileName !== undefined);
  } catch (error) {
    throw new InputError(`${name} is not a whole diff (${(error as Error).message})`);
  }
  if (patches.length === 0) {
    const hint = text.includes("\x1b[") ? "has colours; make it with --no-color" : "is not a unified diff";
    throw new InputError(`${name} ${text.trim() === "" ? "is empty" : hint}`);
  }
  const [files, passedOver]: [Diff["files"][number][], string[]] = [[], []];
  for (const patch of patches) {
    const { oldFileName = "", newFileName = "" } = patch;
    const path = (newFileName === NO_FILE ? oldFileName : newFileName).replace(/^[ab]\//, "");
    const inCore = /(?:^|\/)core\/src\/main\/scala\/((?:[\w-]+\/)*\w+\.scala)$/.exec(path)?.[1];
    // Spark SQL has a module named core too.
    if (inCore && !/(^|\/)(sql|kubernetes)\/core\//.test(path) && newFileName !== NO_FILE)
      files.push({ ...patch, path: CORE_SCALA + inCore });
    else if (!TESTS_AND_DOCS.test(path)) passedOver.push(path);
  }
  return { files, passedOver };
}

/** An editor or a mail client may add or drop spaces at the end of a line. */
const LENIENTLY = {
  compareLine: (_number: number, line: string | undefined, _operation: string, expected: string): boolean =>
    line?.trimEnd() === expected.trimEnd(),
};

function applied(text: string, patch: Diff["files"][number], origin: string): string {
  const changed = applyPatch(text, patch, LENIENTLY);
  if (changed !== false) return changed;
  // `git diff` in the checkout that is given as the source shows changes that its files already have.
  if (applyPatch(text, reversePatch(patch), LENIENTLY) !== false) return text;
  const { hunks, path } = patch;
  const index = hunks.findIndex(
    (_, at) => applyPatch(text, { ...patch, hunks: hunks.slice(0, at + 1) }, LENIENTLY) === false,
  );
  const { oldStart, oldLines, newStart, newLines } = hunks[index] as (typeof hunks)[number];
  throw new InputError(
    `hunk ${index + 1} of ${path} (@@ -${oldStart},${oldLines} +${newStart},${newLines} @@) does not apply to ${origin}. Rebase the diff, or name the tree that it was made from with --source DIR`,
  );
}

/** Applies the diffs in order, and returns the new text of each file by its path. The sources are only read. */
export function applyDiffs(diffs: readonly Diff[], sources: SparkSources): Map<string, string> {
  const texts = new Map<string, string>();
  for (const patch of diffs.flatMap(({ files }) => files)) {
    const { path, oldFileName, isRename } = patch;
    const text = oldFileName === NO_FILE ? "" : (texts.get(path) ?? sources.read(path));
    if (text === undefined) {
      const hint = isRename ? ". Make the diff with --no-renames" : "";
      throw new InputError(`the diff changes ${path}, which ${sources.name} does not have${hint}`);
    }
    texts.set(path, applied(text, patch, sources.name));
  }
  return texts;
}
