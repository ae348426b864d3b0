import { Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { defineBench } from "./commands/bench.js";
import { defineCheck } from "./commands/check.js";
import { defineDiagnose } from "./commands/diagnose.js";
import { defineDiff } from "./commands/diff.js";
import { defineExplore } from "./commands/explore.js";
import { defineList } from "./commands/list.js";
import { definePatch } from "./commands/patch.js";
import { defineRun } from "./commands/run.js";
import { printError } from "./terminal.js";

const program = new Command("stagelab")
  .description("Apache Spark's scheduler faults and their fixes, side by side")
  .version(manifest.version)
  .exitOverride();
for (const define of [
  defineBench,
  defineRun,
  defineDiff,
  defineExplore,
  defineCheck,
  definePatch,
  defineDiagnose,
  defineList,
])
  define(program);

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may stop before the output does.
  if (error.code === "EPIPE") return;
  printError(`error: the output cannot be written (${error.message})`);
  process.exit(2);
});
// There is nowhere to report this, and it must not end a search before its findings are saved.
process.stderr.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (error instanceof Error && error.name === "InputError") {
    printError(`error: ${error.message}`);
    process.exitCode = 2;
  } else throw error;
}
