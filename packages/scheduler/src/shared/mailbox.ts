/** A first-in, first-out queue that gives out no message while it is held. */
export class Mailbox<Message> {
  held = false;
  private readonly slots: (Message | undefined)[] = [];
  private head = 0;
  private tail = 0;

  get size(): number {
    return this.tail - this.head;
  }

  post(message: Message): void {
    this.slots[this.tail++] = message;
  }

  next(): Message | undefined {
    if (this.held || this.head === this.tail) return undefined;
    const message = this.slots[this.head];
    this.slots[this.head++] = undefined;
    if (this.head === this.tail) this.head = this.tail = 0;
    return message;
  }
}
