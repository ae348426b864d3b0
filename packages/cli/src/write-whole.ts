import {
  chmodSync,
  existsSync,
  mkdtempSync,
  realpathSync,
  rmdirSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
// Unlike the better-known libraries, it does not take a write that a full disk cut short for a whole one.
import writeAtomic from "fast-write-atomic";

/** Writes all of a file or none of it, so that a failure leaves the earlier file as it was. */
export async function writeWhole(path: string, text: string): Promise<void> {
  const earlier = statSync(path, { throwIfNoEntry: false });
  // A device or a pipe must not be replaced by a file.
  if (earlier && !earlier.isFile()) return writeFileSync(path, text);
  await writeAtomic.promise(earlier ? realpathSync(path) : path, Buffer.from(text));
  if (earlier) chmodSync(path, earlier.mode);
}

/** Throws unless files can be made in the folder, or in its nearest parent if it has yet to be made. */
export function checkFolderWritable(folder: string): void {
  if (!existsSync(folder) && dirname(folder) !== folder) checkFolderWritable(dirname(folder));
  // Permissions do not tell: they allow root everything.
  else rmdirSync(mkdtempSync(join(folder, ".stagelab-")));
}
