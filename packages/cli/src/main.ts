import { Command, CommanderError } from "commander";
import { defineBench } from "./commands/bench.js";
import { defineDiagnose } from "./commands/diagnose.js";
import { printError } from "./terminal.js";

const program = new Command("stagelab").exitOverride();
defineBench(program);
defineDiagnose(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (error instanceof Error && error.name === "InputError") {
    printError(`error: ${error.message}`);
    process.exitCode = 2;
  } else throw error;
}
