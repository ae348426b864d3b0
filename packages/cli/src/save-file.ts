import { writeFileSync } from "node:fs";
import { InputError } from "@stagelab/scheduler";
import { printError } from "./terminal.js";

/** Writes a file that a flag asked for, and says where. */
export function saveFile(what: "Scenario" | "Page", path: string, text: string): void {
  try {
    writeFileSync(path, text);
  } catch (error) {
    throw new InputError(
      `the ${what.toLowerCase()} cannot be written to ${path} (${(error as Error).message})`,
    );
  }
  printError(`${what}: ${path}`);
}
