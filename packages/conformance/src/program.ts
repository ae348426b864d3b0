import { InputError } from "@stagelab/scheduler";
import { type Command, CommanderError } from "commander";

/** A scenario's name is the user's text, and must not steer the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, "\uFFFD");

/** Bad input gives one message, and the status 2. */
export async function runProgram(program: Command): Promise<void> {
  try {
    await program.exitOverride().parseAsync();
  } catch (error) {
    if (error instanceof InputError) console.error(printable(`error: ${error.message}`));
    else if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  }
}
