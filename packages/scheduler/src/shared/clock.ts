import { InputError } from "../api/errors.js";
import type { TimerPurpose } from "../api/events.js";
import type { Outbox } from "./outbox.js";

/** The last time that the driver reported, and the timers that it has not fired yet. */
export class Clock {
  now = 0;
  /** Oldest first. */
  private readonly armed: { readonly timer: number; readonly purpose: TimerPurpose }[] = [];
  private timersSeen = 0;

  constructor(private readonly outbox: Outbox) {}

  advance(now: number): void {
    if (now < this.now) throw new InputError(`the clock cannot go back from ${this.now} to ${now}`);
    this.now = now;
  }

  arm(purpose: TimerPurpose, delayMs: number): void {
    const timer = this.timersSeen++;
    this.armed.push({ timer, purpose });
    this.outbox.push({ type: "setTimer", timer, purpose, delayMs });
  }

  /** Arms a timer unless one with this purpose is armed already. One timer then serves every task set. */
  armOnce(purpose: TimerPurpose, delayMs: number): void {
    if (!this.armed.some((each) => each.purpose === purpose)) this.arm(purpose, delayMs);
  }

  fire(timer: number | undefined): TimerPurpose {
    const at = timer === undefined ? 0 : this.armed.findIndex((each) => each.timer === timer);
    const fired = this.armed[at];
    if (!fired)
      throw new InputError(timer === undefined ? "no timer is armed" : `timer ${timer} is not armed`);
    this.armed.splice(at, 1);
    return fired.purpose;
  }
}
