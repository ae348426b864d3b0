import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onExit } from "signal-exit";

/** A temporary folder, which goes when this process ends at the latest. */
export function scratchFolder(purpose: string): { readonly path: string; remove(): void } {
  const path = mkdtempSync(join(tmpdir(), `stagelab-${purpose}-`));
  const remove = (): void => rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  const forget = onExit(remove, { alwaysLast: true });
  return {
    path,
    remove() {
      forget();
      remove();
    },
  };
}
