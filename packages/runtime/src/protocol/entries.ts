import { createRequire } from "node:module";
import { InputError } from "@stagelab/scheduler/errors";

/** The path of a file of this package that runs in a process or thread of its own. */
export function entryPath(name: "#executor-main" | "#executor-watchdog"): string {
  try {
    return createRequire(import.meta.url).resolve(name);
  } catch (cause) {
    throw new InputError(
      "@stagelab/runtime starts executors from its own files, so it cannot be bundled. " +
        "Mark it as external, as with esbuild's --external:@stagelab/runtime",
      { cause },
    );
  }
}
