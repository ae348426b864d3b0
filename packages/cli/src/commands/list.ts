import { Argument, type Command } from "commander";

const TOPICS = ["scenarios", "faults", "variants", "workloads"] as const;
export type Topic = (typeof TOPICS)[number];

export function defineList(program: Command): void {
  program
    .command("list")
    .description("show the built-in scenarios, faults, variants and workloads")
    .addArgument(new Argument("[topic]", "show only these").choices(TOPICS))
    .option("--json", "print JSON")
    .action(async (topic: Topic | undefined, flags: { json?: boolean }) =>
      (await import("./list-action.js")).list(topic ? [topic] : TOPICS, flags.json === true),
    );
}
