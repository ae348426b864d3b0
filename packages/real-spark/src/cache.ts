import { mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "@stagelab/scheduler";
import envPaths from "env-paths";
import { onExit } from "signal-exit";

export const cachePath = (name: string): string => join(envPaths("stagelab", { suffix: "" }).cache, name);

/** Unless the folder is whole, has `fill` make it under another name, so that no failure leaves a part of it. */
export async function fillCache(
  folder: string,
  isWhole: (folder: string) => boolean,
  fill: (draft: string) => Promise<void>,
): Promise<void> {
  if (isWhole(folder)) return;
  let draft: string;
  try {
    mkdirSync(dirname(folder), { recursive: true });
    draft = mkdtempSync(`${folder}-draft-`);
  } catch (error) {
    throw new InputError(`the cache folder cannot be written (${(error as Error).message})`);
  }
  const removeDraft = (): void => rmSync(draft, { recursive: true, force: true });
  const forget = onExit(removeDraft, { alwaysLast: true });
  try {
    await fill(draft);
    // Another process may have finished the same work meanwhile.
    if (isWhole(folder)) return;
    rmSync(folder, { recursive: true, force: true });
    renameSync(draft, folder);
  } finally {
    forget();
    removeDraft();
  }
}
