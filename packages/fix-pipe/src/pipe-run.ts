import type { PipeOptions } from "@stagelab/scheduler";
import type { Block } from "./line-splitter.js";
import { PipeError } from "./pipe-error.js";
import { ProcessGroup } from "./process-group.js";
import { readStderr, readStdout } from "./read-output.js";
import type { StdinWriter } from "./stdin-writer.js";

const MAX_LINE_LENGTH = 2 ** 26;

/** One run of a command, from its first read to its end, as blocks of its lines. */
export class PipeRun implements AsyncIterableIterator<Block> {
  /** The first error of any party. It is boxed, since `undefined` can be thrown. */
  failure: { readonly error: unknown } | undefined = undefined;
  private readonly blocks = this.run();
  /** The reader wants no more. */
  private abandoned = false;
  private group: ProcessGroup | undefined = undefined;
  private interrupted = (): void => {};
  private readonly abort = (): void => this.fail(this.options.signal?.reason);

  constructor(
    private readonly writer: StdinWriter,
    private readonly command: string,
    private readonly args: readonly string[],
    private readonly options: PipeOptions,
  ) {
    if (options.signal?.aborted) this.abort();
    else options.signal?.addEventListener("abort", this.abort, { once: true });
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<IteratorResult<Block, void>> {
    return this.blocks.next();
  }

  /** A generator's own `return` would wait behind a read that may never end, and do nothing before the first. */
  async return(): Promise<IteratorReturnResult<undefined>> {
    this.abandoned = true;
    this.options.signal?.removeEventListener("abort", this.abort);
    this.interrupt();
    await this.blocks.return();
    await this.writer.close();
    return { done: true, value: undefined };
  }

  /** Destroying the group wakes a reader that waits on stdout. */
  private interrupt(): void {
    void this.group?.destroy();
    this.interrupted();
  }

  private readonly fail = (error: unknown): void => {
    // Killing the child fails its streams, which is no news to a reader that has left.
    if (!this.abandoned) this.failure ??= { error };
    this.interrupt();
    // Nobody may ever read again.
    this.writer.close()?.catch(() => {});
  };

  private get isOver(): boolean {
    return this.abandoned || this.failure !== undefined;
  }

  private async *run(): AsyncGenerator<Block, void> {
    try {
      this.writer.checkInput();
      if (!this.isOver) this.group = await ProcessGroup.start(this.command, this.args, this.options);
      if (this.group && !this.isOver) yield* this.exchange(this.group);
    } catch (error) {
      this.fail(error);
    } finally {
      this.options.signal?.removeEventListener("abort", this.abort);
      await Promise.all([this.group?.destroy(), this.writer.close()?.catch(this.fail)]);
    }
    if (this.failure) throw this.failure.error;
  }

  private async *exchange(group: ProcessGroup): AsyncGenerator<Block, void> {
    const { onStderr, maxLineLength = MAX_LINE_LENGTH } = this.options;
    const words = [this.command, ...this.args];
    const interrupted = new Promise<void>((resolve) => {
      this.interrupted = resolve;
    });
    const stderrTail = readStderr(group.stderr, onStderr).catch(this.fail);
    this.writer.run(group.stdin).catch(this.fail);
    for await (const block of readStdout(group.stdout, words, maxLineLength)) {
      if (this.isOver) return;
      yield block;
    }
    const ended = await Promise.race([interrupted, Promise.all([stderrTail, group.exited])]);
    if (group.failure) throw new PipeError(words, group.failure, ended?.[0] ?? "");
    await this.writer.delivered(group.stdin);
    group.release();
  }
}
