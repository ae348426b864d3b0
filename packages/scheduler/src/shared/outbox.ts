import type { Command } from "../api/events.js";

const NO_COMMANDS: readonly Command[] = [];

/** The commands that the current event has produced. */
export class Outbox {
  private commands: Command[] | undefined = undefined;

  push(command: Command): void {
    if (this.commands) this.commands.push(command);
    else this.commands = [command];
  }

  reviveOffers(): void {
    if (this.commands?.at(-1)?.type !== "reviveOffers") this.push({ type: "reviveOffers" });
  }

  flush(): readonly Command[] {
    const { commands } = this;
    if (!commands) return NO_COMMANDS;
    this.commands = undefined;
    return commands;
  }
}
