import TinyQueue from "tinyqueue";

interface Appointment {
  readonly time: number;
  readonly serial: number;
  readonly action: () => void;
}

/** Virtual time. Actions that are due together run in the order they were set. */
export class Clock {
  now = 0;
  private serial = 0;
  private readonly agenda = new TinyQueue<Appointment>([], (a, b) => a.time - b.time || a.serial - b.serial);

  after(delayMs: number, action: () => void): void {
    this.agenda.push({ time: this.now + delayMs, serial: this.serial++, action });
  }

  /** Jumps to the next action and runs it. Returns false if none is left. */
  advance(): boolean {
    const next = this.agenda.pop();
    if (!next) return false;
    this.now = next.time;
    next.action();
    return true;
  }
}
