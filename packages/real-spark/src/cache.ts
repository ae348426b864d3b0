import { mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "@stagelab/scheduler";
import envPaths from "env-paths";
import { onExit } from "signal-exit";

export const cachePath = (name: string): string => join(envPaths("stagelab", { suffix: "" }).cache, name);

const filling = new Map<string, Promise<void>>();

/** Unless the folder is whole, has `fill` make it under another name, so that no failure leaves a part of it. */
export function fillCache(
  folder: string,
  isWhole: (folder: string) => boolean,
  fill: (draft: string) => Promise<void>,
): Promise<void> {
  // Two builds that start together need the same recorder.
  const work = filling.get(folder) ?? fillOnce(folder, isWhole, fill).finally(() => filling.delete(folder));
  filling.set(folder, work);
  return work;
}

async function fillOnce(...[folder, isWhole, fill]: Parameters<typeof fillCache>): Promise<void> {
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
