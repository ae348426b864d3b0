import type { Command } from "../api/events.js";

const NO_COMMANDS: readonly Command[] = [];

/** The commands that the current event has produced. */
export class Outbox {
  private commands: Command[] | undefined = undefined;

  get size(): number {
    return this.commands?.length ?? 0;
  }

  push(command: Command): void {
    if (this.commands) this.commands.push(command);
    else this.commands = [command];
  }

  insert(at: number, command: Command): void {
    this.commands ??= [];
    this.commands.splice(at, 0, command);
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
